#include <osgGA/StateSetManipulator>

#include <algorithm>
#include <array>
#include <utility>

namespace osgGA
{
namespace
{

constexpr std::array<GLenum, 5> textureTargets = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE,
                                                  GL_TEXTURE_CUBE_MAP};
constexpr unsigned int forcedOff = osg::StateAttribute::OVERRIDE | osg::StateAttribute::OFF;

bool isLeftToScene(unsigned int value) { return value & (osg::StateAttribute::ON | osg::StateAttribute::INHERIT); }

} // namespace

StateSetManipulator::StateSetManipulator(osg::StateSet* stateset) : _stateset(stateset) {}

StateSetManipulator::~StateSetManipulator() = default;

void StateSetManipulator::setStateSet(osg::StateSet* stateset)
{
    _initialized = false;
    _stateset = stateset;
}

void StateSetManipulator::readModesOnce()
{
    if (!_stateset || std::exchange(_initialized, true)) return;
    _backface = _stateset->getMode(GL_CULL_FACE) & osg::StateAttribute::ON;
    _lighting = _stateset->getMode(GL_LIGHTING) & osg::StateAttribute::ON;
    _texture = std::ranges::any_of(
        textureTargets, [this](GLenum target) { return isLeftToScene(_stateset->getTextureMode(0, target)); });
}

void StateSetManipulator::clone()
{
    readModesOnce();
    if (!_stateset) return;
    const osg::ref_ptr<osg::StateSet> copy = new osg::StateSet(*_stateset, osg::CopyOp::SHALLOW_COPY);
    for (osg::Node* parent : osg::StateSet::ParentList(_stateset->getParents())) parent->setStateSet(copy.get());
    _stateset = copy;
}

bool StateSetManipulator::handle(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    readModesOnce();
    if (!_stateset || ea.getHandled() || ea.getEventType() != GUIEventAdapter::KEYDOWN) return false;

    const int key = ea.getKey();
    if (key == _keyEventCyclePolygonMode)
        cyclePolygonMode();
    else if (key == _keyEventToggleTexturing)
        setTextureEnabled(!_texture);
    else if (key == _keyEventToggleLighting)
        setLightingEnabled(!_lighting);
    else if (key == _keyEventToggleBackfaceCulling)
        setBackfaceEnabled(!_backface);
    else
        return false;
    us.requestRedraw();
    return true;
}

void StateSetManipulator::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding(_keyEventCyclePolygonMode, "Draw polygons filled, as lines or as points");
    usage.addKeyboardMouseBinding(_keyEventToggleTexturing, "Switch textures on or off");
    usage.addKeyboardMouseBinding(_keyEventToggleLighting, "Switch lighting on or off");
    usage.addKeyboardMouseBinding(_keyEventToggleBackfaceCulling, "Hide or show back faces");
}

void StateSetManipulator::setBackfaceEnabled(bool on)
{
    clone();
    _backface = on;
    if (_stateset) _stateset->setMode(GL_CULL_FACE, on ? unsigned(osg::StateAttribute::ON) : forcedOff);
}

void StateSetManipulator::setLightingEnabled(bool on)
{
    clone();
    _lighting = on;
    if (_stateset) _stateset->setMode(GL_LIGHTING, on ? unsigned(osg::StateAttribute::ON) : forcedOff);
}

void StateSetManipulator::setTextureEnabled(bool on)
{
    clone();
    _texture = on;
    for (unsigned int unit = 0; _stateset && unit < _maxNumOfTextureUnits; ++unit)
        for (const GLenum target : textureTargets)
            _stateset->setTextureMode(unit, target, on ? unsigned(osg::StateAttribute::INHERIT) : forcedOff);
}

void StateSetManipulator::setPolygonMode(osg::PolygonMode::Mode mode)
{
    clone();
    // A new attribute, since the old one is shared with the StateSet that may still be drawn.
    if (_stateset) _stateset->setAttribute(new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, mode));
}

osg::PolygonMode::Mode StateSetManipulator::getPolygonMode() const
{
    const osg::StateAttribute* found = _stateset ? _stateset->getAttribute(osg::StateAttribute::POLYGONMODE) : nullptr;
    const auto* attribute = dynamic_cast<const osg::PolygonMode*>(found);
    return attribute ? attribute->getMode(osg::PolygonMode::FRONT_AND_BACK) : osg::PolygonMode::FILL;
}

void StateSetManipulator::cyclePolygonMode()
{
    using Mode = osg::PolygonMode;
    const Mode::Mode mode = getPolygonMode();
    setPolygonMode(mode == Mode::FILL ? Mode::LINE : mode == Mode::LINE ? Mode::POINT : Mode::FILL);
}

osg::PolygonMode* StateSetManipulator::getOrCreatePolygonMode()
{
    if (!_stateset) return nullptr;
    if (!_stateset->getAttribute(osg::StateAttribute::POLYGONMODE)) _stateset->setAttribute(new osg::PolygonMode);
    return dynamic_cast<osg::PolygonMode*>(_stateset->getAttribute(osg::StateAttribute::POLYGONMODE));
}

} // namespace osgGA
