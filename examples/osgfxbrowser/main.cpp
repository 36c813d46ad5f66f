// Shows the effects of osgFX side by side, on a knot or on the model that the command line names.
#include "Exhibits.h"

#include <osg/AnimationPath>
#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osgDB/ReadFile>
#include <osgFX/Effect>
#include <osgGA/OrbitManipulator>
#include <osgText/Text>
#include <osgViewer/Screenshot>

namespace
{
using browser::Exhibit;

/// Places and sizes are in radii of the model. The model itself is not scaled, which would darken two of the effects.
osg::Vec3 placeOf(int index)
{
    constexpr int columns = 4;
    return {2.25f * (float(index % columns) - 1.5f), 0, index < columns ? 1.4f : -1.0f};
}

osg::ref_ptr<osg::Node> makeLabel(const std::string& words, const osg::Vec3& position, float size, float brightness)
{
    const osg::ref_ptr<osgText::Text> text = new osgText::Text;
    text->setText(words);
    text->setPosition(position);
    text->setCharacterSize(size);
    text->setFontResolution(48, 48);
    text->setAxisAlignment(osgText::Text::XZ_PLANE);
    text->setAlignment(osgText::Text::CENTER_BASE_LINE);
    text->setColor({brightness, brightness, brightness, 1});
    return text;
}

osg::ref_ptr<osg::Node> makeGallery(const std::vector<Exhibit>& exhibits, float radius)
{
    const osg::ref_ptr<osg::LightSource> gallery = new osg::LightSource;
    gallery->getLight()->setPosition({-0.48f, -0.64f, 0.6f, 0});
    gallery->getLight()->setAmbient({0.18f, 0.18f, 0.18f, 1});
    gallery->getLight()->setDiffuse({1, 1, 1, 1});
    for (int i = 0; i < std::ssize(exhibits); ++i)
    {
        const osg::ref_ptr<osg::MatrixTransform> turntable = new osg::MatrixTransform;
        turntable->setUpdateCallback(new osg::AnimationPathCallback(osg::Vec3d(), osg::Z_AXIS, 0.4f));
        turntable->addChild(exhibits[i].node);
        const osg::ref_ptr<osg::MatrixTransform> stand =
            new osg::MatrixTransform(osg::Matrix::translate(placeOf(i) * radius));
        stand->addChild(turntable);
        stand->addChild(makeLabel(exhibits[i].title, {0, 0, -1.13f * radius}, 0.14f * radius, 0.95f));
        gallery->addChild(stand);
    }
    gallery->addChild(makeLabel("Left, Right: browse     Up: show all     e: effect on or off     t: technique",
                                {0, 0, -2.45f * radius}, 0.1f * radius, 0.6f));
    return gallery;
}

/// Moves the view from one exhibit to another, and changes those that it shows.
class Guide : public osgGA::GUIEventHandler
{
public:
    Guide(std::vector<Exhibit> exhibits, float radius, osgGA::OrbitManipulator& orbit)
        : _exhibits(std::move(exhibits)), _radius(radius), _orbit(&orbit)
    {
        show(all);
    }

    bool handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter&) override
    {
        if (event.getEventType() != osgGA::GUIEventAdapter::KEYDOWN) return false;
        const int count = static_cast<int>(_exhibits.size());
        switch (event.getKey())
        {
        case osgGA::GUIEventAdapter::KEY_Right: show((_shown + 1) % count); break;
        case osgGA::GUIEventAdapter::KEY_Left: show(_shown > 0 ? _shown - 1 : count - 1); break;
        case osgGA::GUIEventAdapter::KEY_Up: show(all); break;
        case 'e': changeShown([](osgFX::Effect& effect) { effect.setEnabled(!effect.getEnabled()); }); break;
        case 't': changeShown(selectNextTechnique); break;
        default: return false;
        }
        return true;
    }

private:
    static constexpr int all = -1;

    static void selectNextTechnique(osgFX::Effect& effect)
    {
        const int next = std::max(effect.getSelectedTechnique(), 0) + 1;
        effect.selectTechnique(next < effect.getNumTechniques() ? next : osgFX::Effect::AUTO_DETECT);
    }

    void show(int index)
    {
        _shown = index;
        const osg::Vec3 center = index == all ? osg::Vec3() : placeOf(index) - osg::Vec3(0, 0, 0.08f);
        const osg::Vec3 eye = center - osg::Y_AXIS * (index == all ? 14.8f : 6.8f);
        _orbit->setHomePosition(eye * _radius, center * _radius, osg::Z_AXIS);
        _orbit->home(0);
    }

    void changeShown(void (*change)(osgFX::Effect&)) const
    {
        for (int i = 0; i < std::ssize(_exhibits); ++i)
            if (auto* effect = dynamic_cast<osgFX::Effect*>(_exhibits[i].node.get());
                effect && (_shown == all || _shown == i))
                change(*effect);
    }

    std::vector<Exhibit> _exhibits;
    float _radius;
    osg::ref_ptr<osgGA::OrbitManipulator> _orbit;
    int _shown = all;
};
} // namespace

int main(int argc, char** argv)
{
    osg::ArgumentParser arguments(&argc, argv);
    osg::ApplicationUsage& usage = *arguments.getApplicationUsage();
    usage.setCommandLineUsage("osgfxbrowser [options]");
    usage.setDescription("Shows the effects of osgFX. The arrow keys browse them; drag to turn; Escape quits.");
    usage.addCommandLineOption("--model <file>", "Show this model in place of the knot");

    osg::ref_ptr<osg::Node> model;
    if (std::string file; arguments.read("--model", file))
    {
        model = osgDB::readRefNodeFile(file);
        if (!model) return 1;
    }

    osg::DisplaySettings::instance()->setNumMultiSamples(4);
    osgViewer::Viewer viewer(arguments);
    osg::Camera& camera = *viewer.getCamera();
    double fieldOfView, aspect, zNear, zFar;
    camera.getProjectionMatrixAsPerspective(fieldOfView, aspect, zNear, zFar);
    camera.setProjectionMatrixAsPerspective(20, aspect, zNear, zFar);
    camera.setClearColor({0.17f, 0.19f, 0.23f, 1});

    const float radius = model && model->getBound().radius() > 0 ? model->getBound().radius() : 1;
    const std::vector<Exhibit> exhibits = browser::makeExhibits(model.get());
    const osg::ref_ptr<osgGA::OrbitManipulator> orbit = new osgGA::OrbitManipulator;
    viewer.addEventHandler(new Guide(exhibits, radius, *orbit));
    viewer.setCameraManipulator(orbit);
    viewer.setSceneData(makeGallery(exhibits, radius));
    return osgViewer::runOrScreenshot(viewer, arguments);
}
