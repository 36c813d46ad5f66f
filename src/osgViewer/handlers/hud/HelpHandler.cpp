#include <osgViewer/ViewerEventHandlers>

#include "Hud.h"
#include "osgViewer/handlers/Handling.h"

#include <osg/MatrixTransform>

namespace osgViewer
{
namespace
{

const osg::Vec2 helpPage(1280, 1024);

/// The description, and below it the keys and their meanings in two columns, on a panel.
osg::ref_ptr<osg::Geode> layOutHelp(const osg::ApplicationUsage& usage)
{
    const hud::Lettering lettering("fonts/arial.ttf", 20);
    const float gap = lettering.size();
    osg::ref_ptr<osg::Geode> page = new osg::Geode;
    osg::Vec3 pen;
    const auto write = [&](const std::string& words, float x, const osg::Vec4& color) {
        const osg::ref_ptr<osgText::Text> text = lettering.write(words, pen + osg::Vec3(x, 0, 0), color);
        text->setMaximumWidth(std::max(helpPage.x() - x, helpPage.x() / 2));
        page->addDrawable(text);
        return std::max(1.0f, float(text->getLineCount())) * lettering.size();
    };
    if (!usage.getDescription().empty()) pen.y() -= write(usage.getDescription(), 0, hud::white) + gap;

    float keyWidth = 0;
    for (const auto& binding : usage.getKeyboardMouseBindings())
        keyWidth = std::max(keyWidth, lettering.widthOf(binding.first));
    for (const auto& [key, meaning] : usage.getKeyboardMouseBindings())
    {
        const float keyHeight = write(key, 0, hud::yellow);
        pen.y() -= std::max(keyHeight, write(meaning, keyWidth + gap, hud::white)) + gap / 4;
    }

    page->getBound();
    const osg::BoundingBox box = page->getBoundingBox();
    if (box.valid())
        page->insertChild(0, hud::makePanel({box.xMin() - gap, box.yMax() + gap, 0}, box.xMax() - box.xMin() + 2 * gap,
                                            box.yMax() - box.yMin() + 2 * gap, {0, 0, 0, 0.65f}));
    return page;
}

/// Puts the text in the middle of the page, and shrinks it if it is too large.
osg::ref_ptr<osg::Node> centreOnHelpPage(osg::Geode& text)
{
    osg::ref_ptr<osg::MatrixTransform> placed = new osg::MatrixTransform;
    placed->addChild(&text);
    if (!text.getBound().valid()) return placed;
    const osg::BoundingBox& box = text.getBoundingBox();
    const osg::Vec3 size = box._max - box._min;
    const float scale = std::min({1.0f, helpPage.x() / size.x(), helpPage.y() / size.y()});
    placed->setMatrix(osg::Matrix::translate(-box.center()) * osg::Matrix::scale(scale, scale, 1) *
                      osg::Matrix::translate(osg::Vec3(helpPage / 2, 0)));
    return placed;
}

} // namespace

HelpHandler::HelpHandler(osg::ApplicationUsage* usage) : _applicationUsage(usage), _camera(hud::makeCamera(11)) {}

void HelpHandler::reset()
{
    const StoppedThreads stopped(_viewer.get());
    hud::detach(*_camera);
    _initialized = false;
}

bool HelpHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& source)
{
    ViewerBase* viewer = viewerBehind(source);
    const bool toggles = pressesKey(event, _keyEventTogglesOnScreenHelp);
    const bool isStale = _helpEnabled && (!_initialized || _windowSize != hud::windowSizeOf(*_camera));
    if (!viewer || !(toggles || isStale)) return false;

    const StoppedThreads stopped(viewer);
    if (toggles) _helpEnabled = !_helpEnabled;
    if (_helpEnabled)
    {
        // Handlers come and go, so the list is made each time that it is asked for.
        const bool needsScene = toggles || !_initialized;
        setUpHUDCamera(viewer);
        if (needsScene) setUpScene(viewer);
    }
    if (_switch) _helpEnabled ? _switch->setAllChildrenOn() : _switch->setAllChildrenOff();
    source.requestRedraw();
    return toggles;
}

void HelpHandler::setUpHUDCamera(ViewerBase* viewer)
{
    _viewer = viewer;
    _initialized = viewer && hud::attach(*_camera, *viewer);
    _windowSize = hud::windowSizeOf(*_camera);
    hud::fitPage(*_camera, _windowSize, helpPage, {0.5f, 0.5f});
}

void HelpHandler::setUpScene(ViewerBase* viewer)
{
    if (!_applicationUsage) _applicationUsage = new osg::ApplicationUsage;
    if (viewer) viewer->getUsage(*_applicationUsage);
    if (_switch) _camera->removeChild(_switch);
    _switch = new osg::Switch;
    _switch->addChild(centreOnHelpPage(*layOutHelp(*_applicationUsage)), _helpEnabled);
    _camera->addChild(_switch);
}

void HelpHandler::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding(_keyEventTogglesOnScreenHelp, "Show or hide the list of keys");
}

} // namespace osgViewer
