// Draws a ConnectedParticleSystem.
#include <osgParticle/ConnectedParticleSystem>

#include "Passes.h"

#include <osg/CullingSet>

namespace osgParticle
{
namespace
{
using Chain = std::vector<const Particle*>;

/// How long a pixel is at places in the system's coordinates.
class PixelRuler
{
public:
    explicit PixelRuler(const osg::State& state)
    {
        if (const osg::Viewport* viewport = state.getCurrentViewport())
            _plane = osg::CullingSet::computePixelSizeVector(*viewport, state.getProjectionMatrix(),
                                                             state.getModelViewMatrix());
    }

    float at(const Particle& particle) const { return std::abs(particle.getPosition() * _plane); }

private:
    osg::Vec4 _plane;
};

/// The farthest link that a straight piece from `first` can reach without straying by a pixel.
std::size_t endOfStraight(const Chain& chain, std::size_t first, std::size_t mostSkipped, const PixelRuler& ruler)
{
    const osg::Vec3& start = chain[first]->getPosition();
    osg::Vec3 heading = chain[first + 1]->getPosition() - start;
    // With no heading, all that follow would seem to be in line.
    if (heading.normalize() == 0) return first + 1;
    std::size_t end = first + 1;
    for (; end + 1 < chain.size() && end - first <= mostSkipped; ++end)
    {
        const Particle& next = *chain[end + 1];
        const bool goesOn = (next.getPosition() - chain[end]->getPosition()) * heading >= 0;
        if (!goesOn || ((next.getPosition() - start) ^ heading).length() > ruler.at(next)) break;
    }
    return end;
}

void dropStraightParts(Chain& chain, std::size_t mostSkipped, const PixelRuler& ruler)
{
    std::size_t kept = 1;
    for (std::size_t i = 0; i + 1 < chain.size();)
    {
        i = endOfStraight(chain, i, mostSkipped, ruler);
        chain[kept++] = chain[i];
    }
    chain.resize(kept);
}

/// At right angles to the ribbon and to the line of sight. The eye's w is 0 if the projection is parallel.
osg::Vec3 acrossRibbon(const Chain& chain, std::size_t i, const osg::Vec4& eye)
{
    const std::size_t from = std::min(i, chain.size() - 2);
    const osg::Vec3 along = chain[from + 1]->getPosition() - chain[from]->getPosition();
    osg::Vec3 across = along ^ (chain[i]->getPosition() * eye.w() - osg::Vec3(eye.x(), eye.y(), eye.z()));
    across.normalize();
    return across;
}
} // namespace

void ConnectedParticleSystem::drawImplementation(osg::RenderInfo& renderInfo) const
{
    osg::State& state = *renderInfo.getState();
    const ScopedReadLock reading(_readWriteMutex);
    noteDraw(state);

    thread_local Chain chain;
    chain.clear();
    for (int i = _startParticle; i >= 0 && i < numParticles() && chain.size() < _particles.size();)
        i = chain.emplace_back(getParticle(i))->getNextParticle();
    if (chain.size() < 2) return;

    const PixelRuler ruler(state);
    dropStraightParts(chain, _maxNumberOfParticlesToSkip, ruler);
    // Triangles thinner than a pixel would flicker.
    const bool isThin =
        std::ranges::all_of(chain, [&](const Particle* p) { return p->getCurrentSize() < ruler.at(*p); });
    const bool isParallel = state.getProjectionMatrix()(3, 3) != 0;
    const osg::Vec4 eye =
        (isParallel ? osg::Vec4(0, 0, 1, 0) : osg::Vec4(0, 0, 0, 1)) * osg::Matrix::inverse(state.getModelViewMatrix());

    ArrayData& data = restartArrays(state, false);
    for (std::size_t i = 0; i < chain.size(); ++i)
    {
        const Particle& link = *chain[i];
        const osg::Vec3 width = acrossRibbon(chain, i, eye) * (2 * link.getCurrentSize());
        const auto addVertex = [&](float t) {
            data.vertices->push_back(link.getPosition() + width * (t - 0.5f));
            data.colors->push_back(shownColor(link));
            data.texcoords2->push_back({link.getSTexCoord(), t});
        };
        addVertex(isThin ? 0.5f : 0);
        if (!isThin) addVertex(1);
    }
    data.primitives.emplace_back(isThin ? GL_LINE_STRIP : GL_QUAD_STRIP, unsigned(data.vertices->size()));
    drawArrays(state, data);
}
} // namespace osgParticle
