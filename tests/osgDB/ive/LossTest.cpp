// What the format cannot hold is named in a warning.
#include "IveFiles.h"

#include <osg/AutoTransform>
#include <osg/BlendFunci>
#include <osg/Camera>
#include <osg/Fog>
#include <osg/LightSource>
#include <osg/LogicOp>
#include <osg/MatrixTransform>
#include <osg/PagedLOD>
#include <osg/PositionAttitudeTransform>
#include <osg/Program>
#include <osg/Projection>
#include <osg/Switch>
#include <osg/ValueObject>

namespace iveTest
{

namespace
{

osg::ref_ptr<osg::Node> sceneOf(osg::Node* node) { return node; }
osg::ref_ptr<osg::Node> sceneOf(osg::Drawable* drawable) { return geodeWith(drawable); }
osg::ref_ptr<osg::Node> sceneOf(osg::StateAttribute* attribute) { return groupWith(attribute); }
osg::ref_ptr<osg::Node> sceneOf(osg::Image* image) { return groupWith(new osg::Texture2D(image)); }

osg::ref_ptr<osg::Node> sceneOf(osg::StateSet* state)
{
    osg::ref_ptr<osg::Node> node = new osg::Node;
    node->setStateSet(state);
    return node;
}

/// Writing it gives one warning with these words, and a file that can be read.
template<class T> void expectWarning(const char* words, T* object)
{
    const test::CapturedMessages messages;
    EXPECT_TRUE(read(write(*sceneOf(object))).validNode()) << words;
    EXPECT_EQ(messages.count(words), 1) << words << " in: " << messages.text();
}

} // namespace

#define EXPECT_WARNING(words, Class, edit)                                                                             \
    {                                                                                                                  \
        const osg::ref_ptr<osg::Class> it = new osg::Class;                                                            \
        edit;                                                                                                          \
        expectWarning(words, it.get());                                                                                \
    }

TEST(IveLosses, OfNodes)
{
    EXPECT_WARNING("user values", Node, it->setUserValue("a", 1));
    EXPECT_WARNING("user data", Node, it->setUserData(new osg::Referenced));
    EXPECT_WARNING("the callback osg::NodeCallback", Node, it->setUpdateCallback(new osg::NodeCallback));
    EXPECT_WARNING("event callbacks", Node, it->setEventCallback(new osg::NodeCallback));
    EXPECT_WARNING("reference frame", MatrixTransform, it->setReferenceFrame(it->ABSOLUTE_RF));
    EXPECT_WARNING("single precision", PositionAttitudeTransform, it->setPosition({4510023.125, 0, 0}));
    EXPECT_WARNING("axis", AutoTransform, it->setAxis({1, 0, 0}));
    EXPECT_WARNING("new children", Switch, it->setNewChildDefaultValue(false));
    EXPECT_WARNING("expiry", PagedLOD, it->setMinimumExpiryTime(0, 3));
    EXPECT_WARNING("without a light", LightSource, it->setLight(nullptr));
    EXPECT_WARNING("osg::Projection is written as osg::Group", Projection, it->addChild(new osg::Node));
}

TEST(IveLosses, OfCameras)
{
    EXPECT_WARNING("render order number", Camera, it->setRenderOrder(it->PRE_RENDER, 3));
    EXPECT_WARNING("clear depth", Camera, it->setClearDepth(0));
    EXPECT_WARNING("cull settings", Camera, it->setCullMask(1));
    EXPECT_WARNING("inherits", Camera, it->setInheritanceMask(0));
    EXPECT_WARNING("inherits", Camera, it->setDrawBuffer(GL_NONE));
}

TEST(IveLosses, OfDrawables)
{
    EXPECT_WARNING("node mask", Geometry, it->setNodeMask(0));
    EXPECT_WARNING("draw callbacks", Geometry, it->setDrawCallback(new osg::Drawable::DrawCallback));
    EXPECT_WARNING("empty arrays", Geometry, it->setVertexArray(new osg::Vec3Array));
    EXPECT_WARNING("written as floats", Geometry, it->setVertexArray(new osg::Vec3iArray(1)));
    EXPECT_WARNING("MultiDrawArrays", Geometry, it->addPrimitiveSet(new osg::MultiDrawArrays));
    EXPECT_WARNING("each use gets a copy", Geometry,
                   (it->setVertexArray(new osg::Vec3Array(1)), it->setTexCoordArray(0, it->getVertexArray())));
    EXPECT_WARNING("osg::Drawable is left out", Drawable, it->setName("custom"));
}

TEST(IveLosses, OfState)
{
    EXPECT_WARNING("shader defines, such as RED", StateSet, it->setDefine("RED"));
    EXPECT_WARNING("rendering hint", StateSet, it->setRenderingHint(it->TRANSPARENT_BIN));
    EXPECT_WARNING("protection", StateSet, it->setRenderBinDetails(1, "RenderBin", it->PROTECTED_RENDERBIN_DETAILS));
    EXPECT_WARNING("osg::Uniform is left out", StateSet, it->addUniform(new osg::Uniform("wide", 0.1)));
    EXPECT_WARNING("osg::LogicOp is left out", LogicOp, it->setOpcode(it->XOR));
    EXPECT_WARNING("osg::BlendFunci is written as", BlendFunci, it->setIndex(1));
    EXPECT_WARNING("radial fog", Fog, it->setUseRadialFog(true));
    EXPECT_WARNING("fragment data", Program, it->addBindFragDataLocation("out", 0));
    EXPECT_WARNING("swizzle", Texture2D, it->setSwizzle({GL_RED, GL_RED, GL_RED, GL_RED}));
    EXPECT_WARNING("size of a texture", Texture2D, it->setTextureSize(8, 8));
    EXPECT_WARNING("origin", Image, it->setOrigin(it->TOP_LEFT));
}

#undef EXPECT_WARNING

TEST(IveLosses, EachKindIsNamedOnceWithItsFirstOwner)
{
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    for (const char* name : {"first", "second"})
    {
        auto* node = new osg::Node;
        node->setName(name);
        node->setUserValue("a", 1);
        root->addChild(node);
    }
    const test::CapturedMessages messages;
    write(*root);
    EXPECT_EQ(messages.text(), "the format cannot hold user values and user objects (first in osg::Node 'first')\n");
}

TEST(IveLosses, AnArrayWithoutACodeKeepsItsValues)
{
    const auto geometry = triangle();
    const osg::Vec3i corners[] = {{0, 0, 0}, {-7, 8, 9}, {1, 1, 1}};
    geometry->setVertexArray(new osg::Vec3iArray(3, corners));
    const test::CapturedMessages messages;
    EXPECT_EQ(verticesOf(roundTrip(geodeWith(geometry.get()))->getChild(0))[1], osg::Vec3(-7, 8, 9));
}

} // namespace iveTest
