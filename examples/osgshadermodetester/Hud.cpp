#include "Hud.h"

#include "SplitView.h"

#include <osgText/Text>

namespace tester
{
namespace
{
class Caption : public osg::DrawableUpdateCallback
{
public:
    explicit Caption(std::function<std::string()> source) : _source(std::move(source)) {}

    void update(osg::NodeVisitor*, osg::Drawable* text) override
    {
        std::string current = _source();
        if (current == _shown) return;
        _shown = std::move(current);
        static_cast<osgText::Text*>(text)->setText(_shown, osgText::String::ENCODING_UTF8);
    }

private:
    std::function<std::string()> _source;
    std::string _shown;
};

/// The top is in pixels below the top of the pane.
void addText(osg::Group& overlay, float top, float size, std::function<std::string()> source)
{
    const osg::ref_ptr<osgText::Text> text = new osgText::Text;
    text->setCharacterSize(size);
    text->setFontResolution(unsigned(size), unsigned(size));
    text->setLineSpacing(0.25f);
    text->setAlignment(osgText::Text::LEFT_BASE_LINE);
    text->setPosition({16, -top - size, 0});
    text->setDataVariance(osg::Object::DYNAMIC);
    text->setUpdateCallback(new Caption(std::move(source)));
    overlay.addChild(text);
}

osg::Group& addOverlay(osgViewer::Viewer& viewer, Columns columns)
{
    auto* overlay = new osg::Group;
    overlay->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    overlay->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    addPane(viewer, columns, osg::DisplaySettings::AUTOMATIC_PIPELINE, overlay);
    return *overlay;
}
} // namespace

void addHud(osgViewer::Viewer& viewer, Tweaker& tweaker, const Parameter& generation)
{
    static const char* const native = "Native OpenGL 2.1";
    osg::Group& left = addOverlay(viewer, {0, 0.5});
    addText(left, 10, 24, [&generation] { return generation.getValue().x() != 0 ? "Generated shaders" : native; });
    addText(left, 50, 15,
            [&tweaker] { return tweaker.getVisible() ? tweaker.getText(16) : "Press u for the parameters"; });
    addText(addOverlay(viewer, {0.5, 0.5}), 10, 24, [] { return native; });
}

} // namespace tester
