// Applications' subclasses of NodeVisitor, and their callbacks and handlers.
#include "Hooks.h"

#include <osg/AutoTransform>
#include <osg/Billboard>
#include <osg/CameraView>
#include <osg/ClearNode>
#include <osg/ClipNode>
#include <osg/CoordinateSystemNode>
#include <osg/LightSource>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/OccluderNode>
#include <osg/OcclusionQueryNode>
#include <osg/PagedLOD>
#include <osg/PositionAttitudeTransform>
#include <osg/Projection>
#include <osg/ProxyNode>
#include <osg/Sequence>
#include <osg/Switch>
#include <osg/TexGenNode>

namespace hookTests::visitors
{
#define NOTE_APPLY(Kind)                                                                                               \
    void apply(osg::Kind& node) override                                                                               \
    {                                                                                                                  \
        chain += #Kind " ";                                                                                            \
        NodeVisitor::apply(node);                                                                                      \
    }

struct ChainRecorder : osg::NodeVisitor
{
    NOTE_APPLY(Node)
    NOTE_APPLY(Drawable)
    NOTE_APPLY(Geometry)
    NOTE_APPLY(Group)
    NOTE_APPLY(Geode)
    NOTE_APPLY(Billboard)
    NOTE_APPLY(Transform)
    NOTE_APPLY(AutoTransform)
    NOTE_APPLY(Camera)
    NOTE_APPLY(CameraView)
    NOTE_APPLY(MatrixTransform)
    NOTE_APPLY(PositionAttitudeTransform)
    NOTE_APPLY(ClearNode)
    NOTE_APPLY(ClipNode)
    NOTE_APPLY(CoordinateSystemNode)
    NOTE_APPLY(LightSource)
    NOTE_APPLY(LOD)
    NOTE_APPLY(PagedLOD)
    NOTE_APPLY(OccluderNode)
    NOTE_APPLY(OcclusionQueryNode)
    NOTE_APPLY(Projection)
    NOTE_APPLY(ProxyNode)
    NOTE_APPLY(Sequence)
    NOTE_APPLY(Switch)
    NOTE_APPLY(TexGenNode)

    std::string chain;
};

std::string chainOf(osg::ref_ptr<osg::Node> node)
{
    ChainRecorder recorder;
    node->accept(recorder);
    return recorder.chain;
}

TEST(VisitorHooks, EachApplyFallsThroughToItsBaseType)
{
    EXPECT_EQ(chainOf(new osg::Geometry), "Geometry Drawable Node ");
    EXPECT_EQ(chainOf(new osg::Billboard), "Billboard Geode Group Node ");
    EXPECT_EQ(chainOf(new osg::PagedLOD), "PagedLOD LOD Group Node ");
    for (osg::Node* node :
         std::initializer_list<osg::Node*>{new osg::AutoTransform, new osg::Camera, new osg::CameraView,
                                           new osg::MatrixTransform, new osg::PositionAttitudeTransform})
    {
        const std::string name = node->className();
        EXPECT_EQ(chainOf(node), name + " Transform Group Node ");
    }
    for (osg::Node* node : std::initializer_list<osg::Node*>{
             new osg::ClearNode, new osg::ClipNode, new osg::CoordinateSystemNode, new osg::LightSource,
             new osg::OccluderNode, new osg::OcclusionQueryNode, new osg::Projection, new osg::ProxyNode,
             new osg::Sequence, new osg::Switch, new osg::TexGenNode})
    {
        const std::string name = node->className();
        EXPECT_EQ(chainOf(node), name + " Group Node ");
    }
}

TEST(VisitorHooks, ALevelOfDetailAsksTheVisitorForTheDistance)
{
    struct Distant : osg::NodeVisitor
    {
        Distant() : NodeVisitor(TRAVERSE_ACTIVE_CHILDREN) {}
        osg::Vec3 getEyePoint() const override { return {0, 0, 150}; }
        float getDistanceToViewPoint(const osg::Vec3& position, bool) const override
        {
            return (getViewPoint() - position).length();
        }
        void apply(osg::Drawable& drawable) override { seen.push_back(&drawable); }
        std::vector<osg::Node*> seen;
    } visitor;
    const osg::ref_ptr<osg::LOD> lod = new osg::LOD;
    lod->addChild(square(red).get(), 0, 100);
    lod->addChild(square(green).get(), 100, 200);
    lod->accept(visitor);
    EXPECT_EQ(visitor.seen, std::vector<osg::Node*>{lod->getChild(1)});
}

/// A callback of any kind that notes its calls under a name.
template<class Base> struct Noting : Base
{
    Noting(Calls& list, const char* label) : calls(list), name(label) {}
    void note() const { calls.emplace_back(name); }
    Calls& calls;
    const char* name;
};

/// For the kinds whose call operator takes the owner and the visitor.
template<class Base, class Owner> struct NotingCall : Noting<Base>
{
    using Noting<Base>::Noting;
    void operator()(Owner*, osg::NodeVisitor*) override { this->note(); }
};

using CallbackHooks = HookTest;

TEST_F(CallbackHooks, BothFormsOfHandleAreCalled)
{
    struct Short : Noting<osgGA::GUIEventHandler>
    {
        using Noting::Noting;
        bool handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter&) override
        {
            if (event.getKey() == 'k') note();
            return false;
        }
    };
    struct Long : Noting<osgGA::GUIEventHandler>
    {
        using Noting::Noting;
        bool handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter&, osg::Object* owner,
                    osg::NodeVisitor*) override
        {
            if (event.getKey() == 'k') calls.push_back(owner ? owner->getName() : name);
            return false;
        }
    };
    const osg::ref_ptr<osg::Group> scene = groupOf({square(red)});
    scene->setName("scene");
    scene->setEventCallback(new Long(calls, "no owner"));
    canvas.viewer().addEventHandler(new Short(calls, "short"));
    canvas.viewer().addEventHandler(new Long(calls, "long"));
    canvas.draw(scene);
    canvas.viewer().getEventQueue()->keyPress('k', 0.0);
    canvas.draw(scene);
    EXPECT_EQ(calls, (Calls{"scene", "short", "long"}));
}

TEST_F(CallbackHooks, ANodeCallbackDecidesWhetherTheTraversalGoesOn)
{
    struct GoesOn : Noting<osg::Callback>
    {
        using Noting::Noting;
        bool run(osg::Object* object, osg::Object* visitor) override
        {
            note();
            return traverse(object, visitor);
        }
    };
    const osg::ref_ptr<osg::Group> shown = groupOf({square(green, -2)}), hidden = groupOf({square(red, 2)});
    shown->setUpdateCallback(new GoesOn(calls, "update"));
    shown->setCullCallback(new GoesOn(calls, "run"));
    hidden->setCullCallback(new NotingCall<osg::NodeCallback, osg::Node>(calls, "call"));
    canvas.draw(groupOf({shown, hidden}));
    EXPECT_EQ(calls, (Calls{"update", "run", "call"}));
    EXPECT_PIXEL(canvas, 16, 32, green);
    EXPECT_PIXEL(canvas, 48, 32, test::background);
}

TEST_F(CallbackHooks, ACamerasDrawCallbackHasTwoForms)
{
    struct WithInfo : Noting<osg::Camera::DrawCallback>
    {
        using Noting::Noting;
        void operator()(osg::RenderInfo&) const override { note(); }
    };
    struct WithCamera : Noting<osg::Camera::DrawCallback>
    {
        using Noting::Noting;
        void operator()(const osg::Camera&) const override { note(); }
    };
    canvas.camera().setInitialDrawCallback(new WithInfo(calls, "initial"));
    canvas.camera().setPreDrawCallback(new WithCamera(calls, "pre"));
    canvas.camera().setPostDrawCallback(new WithInfo(calls, "post"));
    canvas.camera().setFinalDrawCallback(new WithCamera(calls, "final"));
    canvas.draw(square(red));
    EXPECT_EQ(calls, (Calls{"initial", "pre", "post", "final"}));
}

TEST_F(CallbackHooks, ADrawablesCallbacksUpdateBoundCullAndDrawIt)
{
    struct Update : Noting<osg::Drawable::UpdateCallback>
    {
        using Noting::Noting;
        void update(osg::NodeVisitor*, osg::Drawable*) override { note(); }
    };
    struct Cull : Noting<osg::Drawable::CullCallback>
    {
        using Noting::Noting;
        bool cull(osg::NodeVisitor*, osg::Drawable* drawable, osg::State*) const override
        {
            note();
            return drawable->getName() == "dropped";
        }
    };
    struct Draw : Noting<osg::Drawable::DrawCallback>
    {
        using Noting::Noting;
        void drawImplementation(osg::RenderInfo& info, const osg::Drawable* drawable) const override
        {
            note();
            drawable->drawImplementation(info);
        }
    };
    struct Elsewhere : osg::Drawable::ComputeBoundingBoxCallback
    {
        osg::BoundingBox computeBound(const osg::Drawable&) const override { return {50, 0, 0, 52, 2, 0}; }
    };
    const osg::ref_ptr<osg::Geometry> drawn = square(green), dropped = square(red, -3), away = square(red, 3);
    drawn->setUpdateCallback(new Update(calls, "update"));
    drawn->setCullCallback(new Cull(calls, "keep"));
    drawn->setDrawCallback(new Draw(calls, "draw"));
    dropped->setName("dropped");
    dropped->setCullCallback(new Cull(calls, "drop"));
    away->setComputeBoundingBoxCallback(new Elsewhere);
    canvas.draw(groupOf({drawn, dropped, away}));
    EXPECT_EQ(calls, (Calls{"update", "keep", "drop", "draw"}));
    EXPECT_PIXEL(canvas, 32, 32, green);
    EXPECT_PIXEL(canvas, 8, 32, test::background);
    EXPECT_PIXEL(canvas, 56, 32, test::background);
}

TEST_F(CallbackHooks, AStateSetsCallbackRunsBeforeThoseOfItsEntries)
{
    const osg::ref_ptr<osg::Material> material = new osg::Material;
    material->setUpdateCallback(new NotingCall<osg::StateAttributeCallback, osg::StateAttribute>(calls, "attribute"));
    const osg::ref_ptr<osg::Uniform> uniform = new osg::Uniform("level", 1.0f);
    uniform->setUpdateCallback(new NotingCall<osg::UniformCallback, osg::Uniform>(calls, "uniform"));
    const osg::ref_ptr<osg::Geometry> geometry = square(red);
    osg::StateSet& stateset = *geometry->getStateSet();
    stateset.setAttribute(material.get());
    stateset.addUniform(uniform.get());
    stateset.setUpdateCallback(new NotingCall<osg::StateSet::Callback, osg::StateSet>(calls, "state set"));
    canvas.draw(groupOf({geometry}));
    EXPECT_EQ(calls, (Calls{"state set", "attribute", "uniform"}));
}
} // namespace hookTests::visitors
