// Draws a ParticleSystem.
#include <osgParticle/ParticleSystem>

#include "Passes.h"
#include "QuadInstances.h"
#include "osgParticle/Prefetch.h"

namespace osgParticle
{
class ParticleSystem::Painter
{
public:
    Painter(const ParticleSystem& system, osg::State& state)
        : _system(system), _state(state), _modelView(state.getModelViewMatrix()),
          _enlargement(std::sqrt(float(system._detail))),
          _limitsDepth(system._visibilityDistance > 0 && (system._sortMode != NO_SORT || system._useShaders))
    {}

    void paint()
    {
        if (_system._useVertexArray) return paintPoints();
        const QuadFrame frame = quadFrame();
        if (!QuadInstances::canDraw(_state) || !paintInstances(frame)) paintShapes(frame);
    }

private:
    static bool isQuad(const Particle& particle)
    {
        return particle.getShape() != Particle::POINT && particle.getShape() != Particle::LINE;
    }

    bool isInSight(const Particle& particle) const
    {
        const double depth = -(particle.getPosition() * _modelView).z();
        return depth >= 0 && depth <= _system._visibilityDistance;
    }

    template<class Visit> void forEachShown(Visit visit) const
    {
        const Particle_vector& all = _system._particles;
        for (std::size_t i = 0, count = all.size(), step = _system._detail; i < count; i += step)
        {
            prefetchAhead<128>(all[i]);
            if (all[i].isAlive() && (!_limitsDepth || isInSight(all[i]))) visit(all[i]);
        }
    }

    QuadFrame quadFrame() const
    {
        QuadFrame frame{{_system._align_X_axis * _enlargement, _system._align_Y_axis * _enlargement}, {}};
        if (_system._alignment != BILLBOARD) return frame;

        // The transpose turns back from the eye's axes, but scales once more. Dividing by that once leaves the scale
        // of the transforms above the system, and twice takes it away.
        frame.toObject = _modelView;
        for (osg::Vec3& side : frame.sides)
        {
            const float squared = osg::Matrix::transform3x3(_modelView, side / _enlargement).length2();
            if (squared > 0)
                side /= _system._particleScaleReferenceFrame == LOCAL_COORDINATES ? std::sqrt(squared) : squared;
        }
        return frame;
    }

    /// False, having drawn nothing, if not all are quads.
    [[gnu::flatten]] bool paintInstances(const QuadFrame& frame)
    {
        if (!isQuad(_system._particles.front())) return false;
        QuadInstances& quads = *_state.get<QuadInstances>();
        QuadInstances::Writer writer = quads.start(_state, _system._particles.size());
        if (!writer.basics) return false;
        bool allQuads = true;
        forEachShown([&](const Particle& p) {
            allQuads &= isQuad(p);
            if (p._isTurnedOrTiled && !writer.hasExtras) writer.startExtras();
            if (writer.hasExtras)
                writer.extras[writer.count] = {p._angle, {p._s_coord, p._t_coord, p._s_tile, p._t_tile}};
            writer.basics[writer.count++] = {{p._position, p._current_size}, shownColor(p)};
        });
        quads.finish(_state, writer);
        if (allQuads && writer.count > 0)
            drawInPasses(_state, _system._doublepass, [&] { quads.draw(_state, frame, texturedUnit(_state)); });
        return allQuads;
    }

    static void addRun(ArrayData& data, GLenum mode, unsigned count)
    {
        if (data.primitives.empty() || data.primitives.back().first != mode) data.primitives.emplace_back(mode, 0);
        data.primitives.back().second += count;
    }

    void addShape(ArrayData& data, const Particle& particle, const QuadFrame& frame) const
    {
        const auto addVertex = [&, color = shownColor(particle)](const osg::Vec3& offset, float s, float t) {
            data.vertices->push_back(particle.getPosition() + offset * particle.getCurrentSize());
            data.colors->push_back(color);
            data.texcoords2->push_back({s, t});
        };
        if (particle.getShape() == Particle::POINT)
        {
            addVertex({}, 0.5f, 0.5f);
            return addRun(data, GL_POINTS, 1);
        }
        if (particle.getShape() == Particle::LINE)
        {
            osg::Vec3 heading = particle.getVelocity();
            if (heading.normalize() == 0) return;
            addVertex({}, 0, 0);
            addVertex(heading * _enlargement, 1, 1);
            return addRun(data, GL_LINES, 2);
        }

        const osg::Vec3 right = frame.halfSide(0, particle.getAngle()), up = frame.halfSide(1, particle.getAngle());
        const float s = particle.getSTexCoord(), t = particle.getTTexCoord();
        addVertex(-right - up, s, t);
        addVertex(right - up, s + particle.getSTexTile(), t);
        addVertex(right + up, s + particle.getSTexTile(), t + particle.getTTexTile());
        addVertex(up - right, s, t + particle.getTTexTile());
        addRun(data, GL_QUADS, 4);
    }

    void paintShapes(const QuadFrame& frame)
    {
        ArrayData& data = _system.restartArrays(_state, false);
        forEachShown([&](const Particle& particle) { addShape(data, particle, frame); });
        _system.drawArrays(_state, data);
    }

    void paintPoints()
    {
        // A Program is given the alpha by itself, and multiplies it in.
        const bool hasProgram = _state.getLastAppliedProgramObject() != nullptr;
        const bool fades = _system._useShaders && !hasProgram;
        ArrayData& data = _system.restartArrays(_state, true);
        forEachShown([&](const Particle& particle) {
            data.vertices->push_back(particle.getPosition());
            data.normals->push_back(particle.getVelocity());
            data.colors->push_back(fades ? shownColor(particle) : particle.getCurrentColor());
            data.texcoords3->push_back({1, particle.getCurrentSize(), particle.getCurrentAlpha()});
            addRun(data, GL_POINTS, 1);
        });
        _system.drawArrays(_state, data);
    }

    const ParticleSystem& _system;
    osg::State& _state;
    const osg::Matrix _modelView;
    const float _enlargement;
    const bool _limitsDepth;
};

void ParticleSystem::noteDraw(const osg::State& state) const
{
    if (const osg::FrameStamp* stamp = state.getFrameStamp()) _last_frame = stamp->getFrameNumber();
    _dirty_dt = true;
}

void ParticleSystem::drawImplementation(osg::RenderInfo& renderInfo) const
{
    const ScopedReadLock reading(_readWriteMutex);
    noteDraw(*renderInfo.getState());
    if (!areAllParticlesDead()) Painter(*this, *renderInfo.getState()).paint();
}
} // namespace osgParticle
