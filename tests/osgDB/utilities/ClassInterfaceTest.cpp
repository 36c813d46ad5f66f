#include "support/CapturedMessages.h"

#include <gtest/gtest.h>
#include <osg/Camera>
#include <osg/ClipPlane>
#include <osg/Switch>
#include <osg/Texture2D>
#include <osgDB/ClassInterface>

namespace classInterfaceTest
{
using osgDB::BaseSerializer;

struct ClassInterface : testing::Test, osgDB::ClassInterface
{
    template<class T> bool comesBack(osg::Object* object, const char* name, const T& value)
    {
        T found{};
        return setProperty(object, name, value) && getProperty(object, name, found) && found == value;
    }

    osg::ref_ptr<osg::Camera> camera = dynamic_cast<osg::Camera*>(createObject("osg::Camera"));
};

TEST_F(ClassInterface, ValuesReachTheSetters)
{
    EXPECT_TRUE(comesBack(camera, "Name", std::string("a \"b\"")));
    EXPECT_TRUE(comesBack(camera, "NodeMask", 0xFFFFFFF0u));
    EXPECT_TRUE(comesBack(camera, "CullingActive", false));
    EXPECT_TRUE(comesBack(camera, "ClearColor", osg::Vec4f(0.1f, 2, 3, 4)));
    EXPECT_TRUE(comesBack(camera, "ViewMatrix", osg::Matrixd::translate(1, 0.1, 3)));
    EXPECT_TRUE(comesBack(camera, "ReferenceFrame", int(osg::Camera::ABSOLUTE_RF)));
    EXPECT_TRUE(comesBack(camera, "DrawBuffer", GLenum(GL_BACK)));
    EXPECT_TRUE(comesBack(camera, "ClearMask", GL_DEPTH_BUFFER_BIT));
    EXPECT_EQ(camera->getViewMatrix().getTrans(), osg::Vec3d(1, 0.1, 3));
    EXPECT_EQ(camera->getClearMask(), GLbitfield(GL_DEPTH_BUFFER_BIT));
    EXPECT_EQ(camera->getUserDataContainer(), nullptr);
}

TEST_F(ClassInterface, PointersAreSetAndCleared)
{
    const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D;
    EXPECT_TRUE(comesBack<osg::Object*>(texture, "Image", new osg::Image));
    EXPECT_NE(texture->getImage(), nullptr);
    EXPECT_TRUE(comesBack<osg::Object*>(texture, "Image", nullptr));
    EXPECT_EQ(texture->getImage(), nullptr);
}

TEST_F(ClassInterface, OtherNamesAndTypesBecomeUserValues)
{
    const test::CapturedMessages messages;
    EXPECT_FALSE(setProperty(camera, "NodeMask", 1.5f));
    EXPECT_EQ(camera->getNodeMask(), ~0u);

    EXPECT_FALSE(setProperty(camera, "up", osg::Vec3f(0, 1, 0)));
    osg::Vec3f up;
    BaseSerializer::Type type{};
    EXPECT_TRUE(getProperty(camera, "up", up) && up.y() == 1 && getPropertyType(camera, "up", type));
    EXPECT_EQ(getTypeName(type), "VEC3F");
    EXPECT_TRUE(comesBack<osg::Object*>(camera, "friend", new osg::Node));
}

TEST_F(ClassInterface, ListsPropertiesAsTheListsSay)
{
    getBlackList()["osg::Node"]["NodeMask"] = BaseSerializer::RW_UINT;
    getWhiteList()["osg::Camera"]["Extra"] = BaseSerializer::RW_INT;
    PropertyMap all, own;
    ASSERT_TRUE(getSupportedProperties(camera, all) && getSupportedProperties(camera, own, false));
    EXPECT_TRUE(all.contains("Name") && all.contains("Extra") && !all.contains("NodeMask") && !all.contains(""));
    EXPECT_TRUE(own.contains("ClearColor") && !own.contains("Name"));
    EXPECT_TRUE(isObjectOfType(camera, "osg::Group") && !isObjectOfType(camera, "osg::Geode"));
}

TEST_F(ClassInterface, CallsMethodsOfTheClassAndItsBases)
{
    const osg::ref_ptr<osg::Switch> node = new osg::Switch;
    osg::Parameters child = {camera}, off = {new osg::DoubleValueObject(0), new osg::BoolValueObject(false)}, results;
    EXPECT_FALSE(run(node.get(), "getChild", off, results));
    EXPECT_TRUE(run(node.get(), "addChild", child, results) && run(node.get(), "setValue", off, results));
    EXPECT_FALSE(node->getValue(0));
    EXPECT_TRUE(run(node.get(), "getChild", off, results));
    EXPECT_EQ(results, child);
    EXPECT_TRUE(hasMethod(node.get(), "getOrCreateStateSet") && !hasMethod("osg::Group", "setValue"));
}
} // namespace classInterfaceTest
