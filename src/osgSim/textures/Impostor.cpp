#include <osgSim/Impostor>

#include "SpriteLock.h"

#include <algorithm>

#include <cmath>
#include <map>
#include <utility>

namespace osgSim
{
namespace
{
/// Call with the sprites locked.
ImpostorSpriteManager& managerOf(unsigned int contextID)
{
    static std::map<unsigned int, osg::ref_ptr<ImpostorSpriteManager>> managers;
    osg::ref_ptr<ImpostorSpriteManager>& manager = managers[contextID];
    if (!manager) manager = new ImpostorSpriteManager;
    return *manager;
}

unsigned int contextOf(osgUtil::CullVisitor& cv) { return cv.getState() ? cv.getState()->getContextID() : 0; }

/// Gives a sprite's camera the Impostor's children, without becoming a parent of theirs.
struct ChildrenOfImpostor : osg::NodeCallback
{
    explicit ChildrenOfImpostor(Impostor& owner) : impostor(owner) {}
    void operator()(osg::Node*, osg::NodeVisitor* nv) override { impostor.osg::LOD::traverse(*nv); }
    Impostor& impostor;
};

/// The view from the current eye, turned to face a bound and narrowed to just hold it. Lengths are in eye units.
struct Shot
{
    Shot(const osg::BoundingSphere& bound, const osg::Matrix& modelView)
    {
        const osg::Vec3d center = osg::Vec3d(bound.center()) * modelView, scale = modelView.getScale();
        view = modelView * osg::Matrix::rotate(center, osg::Vec3d(0, 0, -1));
        distance = center.length();
        // Uneven scaling could otherwise put the eye inside the bound.
        radius = std::min(bound.radius() * std::max({scale.x(), scale.y(), scale.z()}), 0.9 * distance);
        slope = radius / std::sqrt(distance * distance - radius * radius);
    }

    osg::Matrix projection() const
    {
        const double front = 0.99 * (distance - radius), back = 1.01 * (distance + radius), side = slope * front;
        return osg::Matrix::frustum(-side, side, -side, side, front, back);
    }

    void place(ImpostorSprite& sprite) const
    {
        const osg::Matrix toLocal = osg::Matrix::inverse(view);
        for (int i = 0; i < 4; ++i)
        {
            const osg::Vec2 corner = sprite.getTexCoords()[i] * 2 - osg::Vec2(1, 1);
            const osg::Vec3d ray(corner.x() * slope, corner.y() * slope, -1);
            sprite.getCoords()[i] = ray * distance * toLocal;
            // The front of the bound has the most parallax.
            sprite.getControlCoords()[i] = ray * (distance - radius) * toLocal;
        }
        sprite.dirty();
    }

    osg::Matrix view;
    double distance, radius;
    double slope; ///< the tangent of half the angle of view
};

/// The nearest power of two, so that sprites can be reused, and no more than the viewport needs.
int textureSizeFor(const Shot& shot, osgUtil::CullVisitor& cv)
{
    const osg::Viewport& viewport = *cv.getViewport();
    const double pixels = shot.slope * std::abs((*cv.getProjectionMatrix())(1, 1)) * viewport.height();
    const double wanted = std::min(std::max(viewport.width(), viewport.height()), pixels);
    return 1 << static_cast<int>(std::lround(std::log2(std::max(2.0, wanted))));
}

void setBlending(osg::StateSet& state, bool isSorted)
{
    state.setMode(GL_BLEND, isSorted ? osg::StateAttribute::ON : osg::StateAttribute::INHERIT);
    state.setRenderingHint(isSorted ? osg::StateSet::TRANSPARENT_BIN : osg::StateSet::DEFAULT_BIN);
}
} // namespace

Impostor::Impostor() = default;

Impostor::Impostor(const Impostor& other, const osg::CopyOp& copyop) : osg::LOD(other, copyop)
{
    setImpostorThreshold(other.getImpostorThreshold());
}

Impostor::~Impostor()
{
    const auto lock = lockSprites();
    for (unsigned int context = 0; context < _impostorSpriteListBuffer.size(); ++context) dropSprites(context);
}

void Impostor::dropSprites(unsigned int contextID) const
{
    for (const auto& sprite : std::exchange(_impostorSpriteListBuffer[contextID], {}))
    {
        if (sprite->_ism) sprite->_ism->remove(sprite.get());
        sprite->setParent(nullptr);
    }
}

void Impostor::releaseGLObjects(osg::State* state) const
{
    osg::LOD::releaseGLObjects(state);
    const auto lock = lockSprites();
    for (unsigned int context = 0; context < _impostorSpriteListBuffer.size(); ++context)
        if (!state || state->getContextID() == context) dropSprites(context);
}

osg::BoundingSphere Impostor::computeBound() const { return osg::LOD::computeBound(); }

ImpostorSprite* Impostor::findBestImpostorSprite(unsigned int contextID, const osg::Vec3& localEyePoint) const
{
    const auto lock = lockSprites();
    const ImpostorSpriteList& sprites = getImpostorSpriteList(contextID);
    const auto best = std::ranges::min_element(
        sprites, {}, [&](const auto& sprite) { return (sprite->getStoredLocalEyePoint() - localEyePoint).length2(); });
    return best == sprites.end() ? nullptr : best->get();
}

void Impostor::addImpostorSprite(unsigned int contextID, ImpostorSprite* sprite)
{
    if (!sprite) return;
    const auto lock = lockSprites();
    osg::ref_ptr<ImpostorSprite> held = sprite;
    sprite->leaveParent();
    sprite->setParent(this);
    getImpostorSpriteList(contextID).push_back(std::move(held));
}

ImpostorSprite* Impostor::createImpostorSprite(osgUtil::CullVisitor* cv)
{
    const Shot shot(getBound(), *cv->getModelViewMatrix());
    const int size = textureSizeFor(shot, *cv);
    const unsigned int frame = cv->getTraversalNumber();
    // The frame before may still be drawing.
    const unsigned int kept = std::max(2, cv->getNumberOfFrameToKeepImpostorSprites());

    auto lock = lockSprites();
    ImpostorSpriteManager& manager = managerOf(contextOf(*cv));
    ImpostorSprite* sprite = frame >= kept ? manager.createOrReuseImpostorSprite(size, size, frame - kept)
                                           : manager.createSprite(size, size);
    manager.push_back(sprite);
    addImpostorSprite(contextOf(*cv), sprite);
    shot.place(*sprite);
    sprite->setStoredLocalEyePoint(cv->getEyeLocal());
    sprite->_frameTaken = sprite->_lastFrameUsed = frame;
    sprite->_stageTakenFor = cv->getCurrentRenderStage();
    setBlending(*sprite->getStateSet(), cv->getDepthSortImpostorSprites());
    lock.unlock();

    osg::Camera& camera = *sprite->getCamera();
    camera.setViewMatrix(shot.view);
    camera.setProjectionMatrix(shot.projection());
    // Filtering mixes this colour into the outline.
    camera.setClearColor(osg::componentMultiply(cv->getCurrentRenderStage()->getClearColor(), osg::Vec4(1, 1, 1, 0)));
    camera.setCullCallback(new ChildrenOfImpostor(*this));
    camera.accept(*cv);
    camera.setCullCallback(nullptr);
    return sprite;
}

bool Impostor::isSeenFromAfar(osgUtil::CullVisitor& cv) const
{
    const bool isPerspective = (*cv.getProjectionMatrix())(2, 3) != 0;
    const osg::BoundingSphere& bound = getBound();
    if (!cv.getImpostorsActive() || !isPerspective || !cv.getViewport() || !(bound.radius() > 0)) return false;
    // A frame that has no number cannot tell which sprites are idle.
    if (cv.getTraversalNumber() == osg::UNINITIALIZED_FRAME_NUMBER) return false;
    const float distance = (cv.getEyeLocal() - bound.center()).length();
    return distance * cv.getLODScale() >= std::abs(_impostorThreshold) && distance >= std::sqrt(2.0f) * bound.radius();
}

osg::ref_ptr<ImpostorSprite> Impostor::spriteFor(osgUtil::CullVisitor& cv)
{
    const unsigned int frame = cv.getTraversalNumber();
    if (const auto lock = lockSprites(); ImpostorSprite* best = findBestImpostorSprite(contextOf(cv), cv.getEyeLocal()))
    {
        // Moving straight in or out gives no parallax, but changes the detail that is needed, and the fog.
        const auto range = [&](const osg::Vec3& eye) { return (eye - getBound().center()).length(); };
        const float zoom = range(best->getStoredLocalEyePoint()) / range(cv.getEyeLocal());
        if (zoom < 2 && zoom > 0.5f && best->calcPixelError(*cv.getMVPW()) <= cv.getImpostorPixelErrorThreshold())
        {
            // Another stage may be drawn after this one, so its new picture cannot be relied on yet.
            if (best->_frameTaken == frame && best->_stageTakenFor != cv.getCurrentRenderStage()) return nullptr;
            best->setLastFrameUsed(frame);
            if (best->_ism) best->_ism->push_back(best);
            return best;
        }
    }
    return createImpostorSprite(&cv);
}

void Impostor::traverse(osg::NodeVisitor& nv)
{
    osgUtil::CullVisitor* cv = nv.asCullVisitor();
    const osg::ref_ptr<ImpostorSprite> sprite = cv && isSeenFromAfar(*cv) ? spriteFor(*cv) : nullptr;
    if (!sprite) return osg::LOD::traverse(nv);
    // Not accept(), which would test a mask that the application has never seen.
    cv->apply(static_cast<osg::Drawable&>(*sprite));
}
} // namespace osgSim
