// Runs on the system's OpenSceneGraph, and exchanges files with OSG Composed's osgconv.
#include <osg/MultiShaderMode>
#include <osg/ShaderGenerator>
#include <osg/StateSetSwitchNode>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>
#include <osgUtil/GeometryCheckVisitor>
#include <osgUtil/TriStripDriver>
#include <osgViewer/Viewer>

#include <gtest/gtest.h>

#include <filesystem>

#ifdef OSG_COMPOSED_VERSION
#error The add-on must be built with the headers of OpenSceneGraph
#endif

namespace
{
using Rgb = std::array<int, 3>;
constexpr Rgb white{255, 255, 255}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255}, black{0, 0, 0};

osg::ref_ptr<osg::Geometry> squareAt(float x)
{
    return osg::createTexturedQuadGeometry({x - 1, -1, 0}, {2, 0, 0}, {0, 2, 0});
}

osg::ShaderMode* addTint(osg::StateSet& state, osg::ShaderMode* mode, const std::string& factor)
{
    mode->addInput("vec4", "color");
    mode->addOutput("vec4", "color");
    mode->addCode(osg::Shader::FRAGMENT, osg::ShaderMode::MAIN, "// \"a\" }\ncolor.rgb *= " + factor + ';');
    state.setAttribute(mode->createAttribute());
    return mode;
}

/// A square at x = -2 under a switch, and a plain one at x = 2. Slot 1 is red from two modes, slot 2 is green from a
/// uniform, and the node's own StateSet is blue.
osg::ref_ptr<osg::Group> makeScene()
{
    const osg::ref_ptr<osg::StateSetSwitchNode> node = new osg::StateSetSwitchNode(4);
    node->addChild(squareAt(-2));
    addTint(*node->getOrCreateStateSet(), new osg::ShaderMode("blue"), "vec3(0, 0, 1)");
    addTint(*node->getOrCreateSlotStateSet(1), new osg::ShaderMode("yellow"), "vec3(1, 1, 0)");
    addTint(*node->getOrCreateSlotStateSet(1), new osg::ShaderMode("magenta"), "vec3(1, 0, 1)");
    addTint(*node->getOrCreateSlotStateSet(2), new osg::MultiShaderMode("tint", 3), "tint@")
        ->addCode(osg::Shader::FRAGMENT, osg::ShaderMode::VARS, "uniform vec3 tint@;");
    node->getSlotStateSet(2)->addUniform(new osg::Uniform("tint3", osg::Vec3(0, 1, 0)));

    osg::ref_ptr<osg::Group> root = new osg::Group;
    root->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    root->addChild(node);
    root->addChild(squareAt(2));
    return root;
}

osg::StateSetSwitchNode& switchOf(osg::Group& scene)
{
    return dynamic_cast<osg::StateSetSwitchNode&>(*scene.getChild(0));
}

class AddonTest : public testing::Test
{
protected:
    void SetUp() override
    {
        ASSERT_NE(osgDB::Registry::instance()->loadLibrary(PLUGIN), osgDB::Registry::NOT_LOADED);
        const osg::ref_ptr<osg::GraphicsContext::Traits> traits = new osg::GraphicsContext::Traits;
        traits->readDISPLAY();
        traits->width = traits->height = 64;
        traits->pbuffer = true;
        camera.setGraphicsContext(osg::GraphicsContext::createGraphicsContext(traits.get()));
        ASSERT_TRUE(camera.getGraphicsContext());
        camera.getGraphicsContext()->getState()->setShaderComposer(new osg::ShaderGenerator);
        camera.getGraphicsContext()->getState()->setShaderCompositionEnabled(true);
        camera.setViewport(0, 0, 64, 64);
        camera.setClearColor({0, 0, 0, 1});
        camera.setProjectionMatrixAsOrtho(-4, 4, -4, 4, 1, 100);
        camera.setViewMatrixAsLookAt({0, 0, 10}, {0, 0, 0}, {0, 1, 0});
        camera.attach(osg::Camera::COLOR_BUFFER, picture.get());
        viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    }

    /// The colours of the two squares.
    std::pair<Rgb, Rgb> draw(osg::Node* scene, unsigned mask)
    {
        camera.setCullMask(mask | 0x100);
        if (viewer.getSceneData() != scene) viewer.setSceneData(scene);
        viewer.frame();
        const auto at = [this](int x) {
            return Rgb{picture->data(x, 32)[0], picture->data(x, 32)[1], picture->data(x, 32)[2]};
        };
        return {at(16), at(48)};
    }

    osgViewer::Viewer viewer;
    osg::Camera& camera = *viewer.getCamera();
    osg::ref_ptr<osg::Image> picture = new osg::Image;
    osg::ref_ptr<osg::Group> scene = makeScene();
};

TEST_F(AddonTest, TheMaskChoosesTheSlotAndModesEndWithTheirSubgraph)
{
    EXPECT_EQ(draw(scene, 0), std::pair(blue, white));
    EXPECT_EQ(draw(scene, 1), std::pair(red, white));
    EXPECT_EQ(draw(scene, 2), std::pair(green, white));
    EXPECT_EQ(draw(scene, 3), std::pair(blue, white));
}

TEST_F(AddonTest, ACameraSlotWinsOverTheMask)
{
    osg::StateSetSwitchNode::setCameraSlot(camera, 1);
    osg::StateSetSwitchNode::setCameraSlot(camera, 2);
    EXPECT_EQ(draw(scene, 1).first, green);
    osg::StateSetSwitchNode::setCameraSlot(camera, -1);
    EXPECT_EQ(draw(scene, 1).first, red);
}

TEST_F(AddonTest, ASiblingKeepsItsProgram)
{
    auto* program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, "void main() { gl_FragColor = vec4(0, 1, 0, 1); }"));
    osg::StateSet& sibling = *scene->getChild(1)->getOrCreateStateSet();
    sibling.setAttribute(program);
    for (const int bin : {-1, -1, 1, 1})
    {
        sibling.setRenderBinDetails(bin, "RenderBin");
        EXPECT_EQ(draw(scene, 1), std::pair(red, green)) << "in bin " << bin;
    }
}

TEST_F(AddonTest, AnEditShowsAndAVertexModeMovesTheSquare)
{
    auto* lift = new osg::ShaderMode("lift");
    lift->addSource(
        "#pragma input vec4 objectPosition\n#pragma output vec4 objectPosition\n#pragma code vertex main\n");
    switchOf(*scene).getStateSet()->setAttribute(lift->createAttribute());
    EXPECT_EQ(draw(scene, 0).first, blue);
    lift->addCode(osg::Shader::VERTEX, osg::ShaderMode::MAIN, "objectPosition.y += 2.0;");
    EXPECT_EQ(draw(scene, 0).first, black);
}

TEST_F(AddonTest, ModesThatDoNotFitDrawPurple)
{
    auto* wrong = new osg::ShaderMode("wrong");
    wrong->addSource("#pragma input vec3 color\n#pragma output vec3 color\n");
    switchOf(*scene).getStateSet()->setAttribute(wrong->createAttribute());
    EXPECT_EQ(draw(scene, 0), std::pair(Rgb{255, 0, 255}, white));
}

TEST_F(AddonTest, CallbacksOfTheNodeAndOfASlotRun)
{
    struct CountCulls : osg::NodeCallback
    {
        void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
        {
            count += dynamic_cast<osg::StateSetSwitchNode*>(node) && visitor->getNodePath().back() == node;
            traverse(node, visitor);
        }
        int count = 0;
    };
    struct TurnRed : osg::UniformCallback
    {
        void operator()(osg::Uniform* uniform, osg::NodeVisitor*) override { uniform->set(osg::Vec3(1, 0, 0)); }
    };
    const osg::ref_ptr<CountCulls> culls = new CountCulls;
    switchOf(*scene).setCullCallback(culls);
    switchOf(*scene).getSlotStateSet(2)->getUniform("tint3")->setUpdateCallback(new TurnRed);
    EXPECT_EQ(draw(scene, 2).first, red);
    EXPECT_EQ(culls->count, 1);
}

TEST_F(AddonTest, FilesGoThroughTheFullBuildAndBack)
{
    const osg::ref_ptr<osg::Camera> nested = new osg::Camera;
    nested->setRenderOrder(osg::Camera::NESTED_RENDER);
    nested->addChild(scene);
    osg::StateSetSwitchNode::setCameraSlot(*nested, 2);

    const std::filesystem::path folder = testing::TempDir() + "addon" + std::to_string(getpid());
    std::filesystem::create_directory(folder);
    for (const char* from : {"from.osgt", "from.osgb"})
        for (const char* to : {"to.osgt", "to.osgb"})
        {
            SCOPED_TRACE(std::string(from) + ' ' + to);
            ASSERT_TRUE(osgDB::writeNodeFile(*nested, folder / from));
            std::ostringstream command;
            command << "OSG_OPTIMIZER=OFF " << std::quoted(OUR_OSGCONV) << ' ' << folder / from << ' ' << folder / to;
            ASSERT_EQ(std::system(command.str().c_str()), 0);
            const osg::ref_ptr<osg::Node> read = osgDB::readRefNodeFile(folder / to);
            ASSERT_TRUE(read);
            EXPECT_EQ(draw(read, 1), std::pair(green, white));
            EXPECT_EQ(draw(read->asGroup()->getChild(0), 1), std::pair(red, white));
            EXPECT_EQ(draw(read->asGroup()->getChild(0), 0), std::pair(blue, white));
        }
    std::filesystem::remove_all(folder);
}

TEST(AddonVisitorsTest, CheckingInfersABindingAndDropsAShortArray)
{
    const osg::ref_ptr<osg::Geometry> square = squareAt(0);
    square->setColorArray(new osg::Vec4Array(4));
    square->setNormalArray(new osg::Vec3Array(2), osg::Array::BIND_PER_VERTEX);
    osgUtil::GeometryCheckVisitor check;
    square->accept(check);
    EXPECT_EQ(square->getColorArray()->getBinding(), osg::Array::BIND_PER_VERTEX);
    EXPECT_EQ(square->getNormalArray(), nullptr);
}

TEST(AddonVisitorsTest, TheDriverStripsOnlyGeometryThatStaysAsItIs)
{
    const osg::ref_ptr<osg::Group> group = new osg::Group;
    for (const auto variance : {osg::Object::STATIC, osg::Object::DYNAMIC})
    {
        auto* vertices = new osg::Vec3Array;
        auto* indices = new osg::DrawElementsUShort(GL_TRIANGLES);
        for (int i = 0; i < 22; ++i) vertices->push_back(osg::Vec3(i >> 1, 1 - i % 2, 0));
        for (unsigned i = 0; i < 20; i += 2)
            for (const unsigned corner : {0, 1, 2, 2, 1, 3}) indices->push_back(i + corner);
        auto* ribbon = new osg::Geometry;
        ribbon->setVertexArray(vertices);
        ribbon->addPrimitiveSet(indices);
        ribbon->setDataVariance(variance);
        group->addChild(ribbon);
    }
    osgUtil::TriStripDriver().run(*group);
    const auto firstSet = [&group](int child) { return group->getChild(child)->asGeometry()->getPrimitiveSet(0); };
    EXPECT_EQ(firstSet(0)->getMode(), GLenum(GL_TRIANGLE_STRIP));
    EXPECT_LT(firstSet(0)->getNumIndices(), 30u);
    EXPECT_EQ(firstSet(1)->getMode(), GLenum(GL_TRIANGLES));
}
} // namespace
