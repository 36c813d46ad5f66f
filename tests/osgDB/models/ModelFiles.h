#pragma once

#include "support/CapturedMessages.h"
#include "support/Near.h"
#include "support/TemporaryFolder.h"

#include <osg/Geometry>
#include <osg/Material>
#include <osg/Texture2D>
#include <osgDB/Registry>

#include <gmock/gmock.h>

namespace test::models
{
using testing::HasSubstr;

/// A corner of a triangle, in the root's coordinates.
struct Corner
{
    osg::Vec3 position, normal;
    osg::Vec4 color{1, 1, 1, 1};
    osg::Vec2 uv;

    bool operator==(const Corner&) const = default;
};

/// What a scene would draw.
struct Contents
{
    explicit Contents(const osg::ref_ptr<osg::Node>& scene);

    std::vector<Corner> corners;
    std::vector<osg::ref_ptr<osg::Geometry>> geometries;
    osg::BoundingBox box;

    /// These are of the first Geometry, and throw if it has none.
    const osg::StateSet& state() const;
    const osg::Material& material() const;
    const osg::Texture2D& texture(unsigned unit = 0) const;
};

class ModelTest : public testing::Test
{
protected:
    /// Saves the bytes first. It throws if they cannot be read.
    osg::ref_ptr<osg::Node> read(const std::string& name, const std::string& bytes, const std::string& options = "");
    osg::ref_ptr<osg::Node> readSaved(const std::string& name, const std::string& options = "");

    /// The message with which the bytes are refused; empty if they are not.
    std::string refusal(const std::string& name, const std::string& bytes, const std::string& options = "");

    osgDB::ReaderWriter::WriteResult write(const osg::Node& scene, const std::string& name,
                                           const std::string& options = "");

    TemporaryFolder folder;
    CapturedMessages messages;
};

std::string replaced(std::string text, const std::string& from, const std::string& to);

/// One column of two texels, with red below green.
osg::ref_ptr<osg::Image> redUnderGreen();
std::string pngOf(const osg::Image& image);

template<class T> std::string bytesOf(std::initializer_list<T> values)
{
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

/// Each sample is the triangle (0.5, 0, 0), (1.5, 0, 0), (0, 1.25, 0.75) in its file's own axes.
extern const std::string objSample, mtlSample, stlSample, plySample, daeSample, fbxSample;
std::string binaryStlSample();
std::string binaryPlySample();
std::string threeDsSample();

/// Makes a glTF file that stands alone. Its first accessor has the sample's positions.
class Gltf
{
public:
    Gltf();

    /// These give the accessor's index.
    int addFloats(const std::string& type, std::initializer_list<float> values);
    int addJoints(std::initializer_list<std::uint16_t> joints);

    /// `members` come beside the buffer, its accessors and one scene, whose root is node 0.
    std::string text(const std::string& members) const;

    /// With one mesh and one node. `primitive` follows POSITION among the attributes, and must close them.
    std::string triangle(const std::string& primitive = "}", const std::string& members = "") const;

    const std::string& buffer() const { return _buffer; }

private:
    int add(const std::string& type, int componentType, std::size_t values, const std::string& bytes);

    std::string _buffer, _views, _accessors;
    int _count = 0;
};

std::string dataUri(const std::string& type, const std::string& bytes);
std::string glbOf(std::string json, const std::string& buffer);
} // namespace test::models
