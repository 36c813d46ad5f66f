#include <osgSim/ImpostorSprite>

#include "Capture.h"
#include "SpriteLock.h"

#include <osg/Program>
#include <osg/TexMat>
#include <osgSim/Impostor>

#include <algorithm>

namespace osgSim
{
std::unique_lock<std::recursive_mutex> lockSprites()
{
    // Never destroyed, since a scene in a static variable may outlive this library's statics.
    static auto* const mutex = new std::recursive_mutex;
    return std::unique_lock(*mutex);
}

ImpostorSprite::ImpostorSprite() { init(); }

ImpostorSprite::ImpostorSprite(const ImpostorSprite&) : ImpostorSprite() {}

ImpostorSprite::~ImpostorSprite()
{
    const auto lock = lockSprites();
    if (_ism) _ism->remove(this);
}

void ImpostorSprite::init()
{
    const osg::Vec2 corners[] = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
    _coords = new osg::Vec3Array(4);
    _texcoords = new osg::Vec2Array(4, corners);
    setUseDisplayList(false);
    setVertexArray(_coords.get());
    setTexCoordArray(0, _texcoords.get());
    setPrimitiveSetList({new osg::DrawArrays(GL_TRIANGLE_FAN, 0, 4)});
}

bool ImpostorSprite::isSameKindAs(const osg::Object* object) const
{
    return dynamic_cast<const ImpostorSprite*>(object) != nullptr;
}

void ImpostorSprite::dirty()
{
    _coords->dirty();
    _texcoords->dirty();
    dirtyBound();
}

float ImpostorSprite::calcPixelError(const osg::Matrix& MVPW) const
{
    double worst = 0;
    for (int i = 0; i < 4; ++i)
    {
        const osg::Vec3d apart = osg::Vec3d(getCoords()[i]) * MVPW - osg::Vec3d(_controlcoords[i]) * MVPW;
        worst = std::max(worst, std::hypot(apart.x(), apart.y()));
    }
    return static_cast<float>(worst);
}

void ImpostorSprite::setTexture(osg::Texture2D* texture, int s, int t)
{
    _texture = texture;
    _s = s;
    _t = t;
}

void ImpostorSprite::leaveParent()
{
    Impostor* parent = std::exchange(_parent, nullptr);
    if (!parent) return;
    const osg::ref_ptr<ImpostorSprite> self = this;
    auto& lists = parent->_impostorSpriteListBuffer;
    for (unsigned int context = 0; context < lists.size(); ++context) std::erase(lists[context], self);
}

ImpostorSpriteManager::ImpostorSpriteManager()
    : _texenv(new osg::TexEnv(osg::TexEnv::REPLACE)), _alphafunc(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0))
{}

ImpostorSpriteManager::~ImpostorSpriteManager()
{
    const auto lock = lockSprites();
    while (!empty()) remove(_first);
}

void ImpostorSpriteManager::push_back(ImpostorSprite* sprite)
{
    if (!sprite) return;
    const auto lock = lockSprites();
    if (sprite->_ism) sprite->_ism->remove(sprite);
    sprite->_ism = this;
    sprite->_previous = _last;
    (_last ? _last->_next : _first) = sprite;
    _last = sprite;
}

void ImpostorSpriteManager::remove(ImpostorSprite* sprite)
{
    const auto lock = lockSprites();
    if (!sprite || sprite->_ism != this) return;
    ImpostorSprite* before = std::exchange(sprite->_previous, nullptr);
    ImpostorSprite* after = std::exchange(sprite->_next, nullptr);
    (before ? before->_next : _first) = after;
    (after ? after->_previous : _last) = before;
    sprite->_ism = nullptr;
}

ImpostorSprite* ImpostorSpriteManager::createSprite(int s, int t) const
{
    static const osg::ref_ptr<osg::ShaderMode> picture = [] {
        osg::ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode("osgSim.impostorPicture");
        mode->addSource(modeSource("impostorPicture"));
        return mode;
    }();
    constexpr auto off = osg::StateAttribute::PROTECTED;
    constexpr auto on = osg::StateAttribute::ON | osg::StateAttribute::PROTECTED;

    auto* sprite = new ImpostorSprite;
    const osg::ref_ptr<osg::Texture2D> texture = makeTarget(s, t);
    sprite->setTexture(texture.get(), s, t);
    sprite->setCamera(makeCaptureCamera(*texture).get());

    osg::StateSet& state = *sprite->getOrCreateStateSet();
    state.setTextureAttributeAndModes(0, texture, on);
    state.setTextureAttribute(0, _texenv, on);
    state.setTextureAttribute(0, new osg::TexMat, on);
    state.setAttributeAndModes(_alphafunc, on);
    state.setAttribute(picture->createAttribute(), on);
    state.setAttribute(new osg::Program, on);
    for (const GLenum mode : {GL_LIGHTING, GL_FOG, GL_CULL_FACE}) state.setMode(mode, off);
    for (const GLenum mode : {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_Q}) state.setTextureMode(0, mode, off);
    return sprite;
}

ImpostorSprite* ImpostorSpriteManager::createOrReuseImpostorSprite(int s, int t, unsigned int frameNumber)
{
    const auto lock = lockSprites();
    const auto isIdle = [&](const ImpostorSprite& sprite) { return sprite._lastFrameUsed <= frameNumber; };
    while (_first && isIdle(*_first) && (_first->_s != s || _first->_t != t))
    {
        ImpostorSprite* misfit = _first;
        remove(misfit);
        misfit->leaveParent();
    }
    ImpostorSprite* sprite = _first && isIdle(*_first) ? _first : createSprite(s, t);
    push_back(sprite);
    return sprite;
}

osg::StateSet* ImpostorSpriteManager::createOrReuseStateSet()
{
    if (_reuseStateSetIndex == _stateSetList.size()) _stateSetList.emplace_back(new osg::StateSet);
    return _stateSetList[_reuseStateSetIndex++].get();
}

void ImpostorSpriteManager::reset() { _reuseStateSetIndex = 0; }
} // namespace osgSim
