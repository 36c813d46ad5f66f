// The classes of osgGA and osgViewer, reached by name so that these tests need neither library.

#include <gtest/gtest.h>
#include <osgDB/ClassInterface>

namespace viewerClassTest
{
std::string written(const osg::Object& object, const char* options)
{
    std::ostringstream out;
    const osgDB::ReaderWriter* format = osgDB::Registry::instance()->getReaderWriterForExtension("osgt");
    EXPECT_TRUE(format->writeObject(object, out, osg::ref_ptr(new osgDB::Options(options))).success());
    return out.str();
}

osg::ref_ptr<osg::Object> read(const std::string& bytes)
{
    std::istringstream in(bytes);
    return osgDB::Registry::instance()->getReaderWriterForExtension("osgt")->readObject(in).getObject();
}

template<class T> void expectStored(const char* className, const char* property, const T& value)
{
    osgDB::ClassInterface classes;
    const osg::ref_ptr<osg::Object> object = classes.createObject(className);
    ASSERT_TRUE(object && classes.setProperty(object, property, value)) << className;
    for (const char* options : {"fileType=Ascii", ""})
    {
        T found{};
        const auto copy = read(written(*object, options));
        EXPECT_TRUE(copy && classes.getProperty(copy, property, found) && found == value) << className << options;
    }
}

TEST(StoredEventClasses, KeepTheirProperties)
{
    expectStored("osgGA::GUIEventAdapter", "EventType", 0x200);
    expectStored("osgGA::StateSetManipulator", "KeyEventToggleLighting", 5);
    expectStored("osgGA::Widget", "Extents", osg::BoundingBoxf(1, 2, 3, 4, 5, 6));
}

TEST(StoredEventClasses, AKeySwitchKeepsItsManipulatorsAndItsChoice)
{
    const auto keySwitch = read("#Ascii Object\n#Version 161\n#Generator OpenSceneGraph 3.6.5\n"
                                "osgGA::KeySwitchMatrixManipulator { UniqueID 1 KeyManipMap 1 2 {"
                                " 49 ball osgGA::TrackballManipulator { UniqueID 2 }"
                                " 50 land osgGA::TerrainManipulator { UniqueID 3 } } }");
    ASSERT_TRUE(keySwitch);
    const std::string text = written(*read(written(*keySwitch, "")), "fileType=Ascii");
    for (const char* words : {"KeyManipMap 1 2", "50 land osgGA::TerrainManipulator"})
        EXPECT_NE(text.find(words), std::string::npos) << text;
}

TEST(StoredViewerClasses, KeepTheirProperties)
{
    expectStored("osgViewer::SingleWindow", "Width", 640);
    expectStored("osgViewer::SingleScreen", "ScreenNum", 1u);
    expectStored("osgViewer::SphericalDisplay", "ProjectionMatrix", osg::Matrixd::scale(1, 2, 3));
    expectStored("osgViewer::PanoramicSphericalDisplay", "Collar", 0.25);
    expectStored("osgViewer::WoWVxDisplay", "DisparityC", 2.5f);
    expectStored("osgViewer::Keystone", "TopLeft", osg::Vec2d(-0.5, 1));
}
} // namespace viewerClassTest
