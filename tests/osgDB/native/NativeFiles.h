#pragma once

#include <osg/Geode>
#include <osg/Geometry>
#include <osgDB/Registry>

#include <gtest/gtest.h>

#include <sstream>

namespace nativeTest
{

using ReadResult = osgDB::ReaderWriter::ReadResult;

inline const std::string text = "fileType=Ascii", xml = "fileType=XML", binary = "fileType=Binary";
inline const std::string header = "#Ascii Scene\n#Version 161\n#Generator Test 1\n";

inline const osgDB::ReaderWriter& plugin()
{
    const osgDB::ReaderWriter* found = osgDB::Registry::instance()->getReaderWriterForExtension("osgt");
    if (!found) throw std::runtime_error("the osg plugin is missing");
    return *found;
}

/// The bytes that the object becomes with these writer options.
inline std::string write(const osg::Object& object, const std::string& options)
{
    std::ostringstream out;
    const auto result =
        plugin().writeObject(object, out, osg::ref_ptr<osgDB::Options>(new osgDB::Options(options)).get());
    EXPECT_TRUE(result.success()) << result.message();
    return out.str();
}

inline ReadResult read(const std::string& bytes)
{
    std::istringstream in(bytes);
    return plugin().readObject(in);
}

/// Throws, and so fails the test, if the bytes do not hold a T.
template<typename T> osg::ref_ptr<T> readAs(const std::string& bytes)
{
    ReadResult result = read(bytes);
    osg::ref_ptr<T> object = dynamic_cast<T*>(result.getObject());
    if (!object) throw std::runtime_error("not read: " + result.message());
    return object;
}

template<typename T> osg::ref_ptr<T> roundTrip(const osg::ref_ptr<T>& object, const std::string& options)
{
    return readAs<T>(write(*object, options));
}

inline osg::ref_ptr<osg::Geometry> triangle(const osg::Vec3& corner = {1, 2, 3})
{
    osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX, 3);
    (*vertices)[1] = corner;
    osg::ref_ptr<osg::DrawElementsUShort> indices = new osg::DrawElementsUShort(GL_TRIANGLES);
    for (GLushort index : {0, 1, 2}) indices->push_back(index);
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(vertices.get());
    geometry->addPrimitiveSet(indices.get());
    return geometry;
}

inline const osg::Vec3Array& verticesOf(const osg::Node* geometry)
{
    return dynamic_cast<const osg::Vec3Array&>(*geometry->asGeometry()->getVertexArray());
}

inline std::string replaced(std::string bytes, const std::string& from, const std::string& to)
{
    for (std::size_t at = bytes.find(from); at != std::string::npos; at = bytes.find(from, at + to.size()))
        bytes.replace(at, from.size(), to);
    return bytes;
}

inline bool has(const std::string& message, const std::string& words)
{
    return message.find(words) != std::string::npos;
}

/// A scene with most kinds of property in it, varied by the seed.
osg::ref_ptr<osg::Group> sampleScene(unsigned int seed);

/// Uses every extension: a StateSetSwitchNode under a Camera, with modes in its slots and a DeferredRenderer below.
osg::ref_ptr<osg::Group> composedScene();

/// Has indirect primitive sets, a buffer texture, and the other classes that few scenes use.
osg::ref_ptr<osg::Group> computingScene();

} // namespace nativeTest
