#include "ModelFiles.h"

#include <osg/Transform>
#include <osg/TriangleIndexFunctor>
#include <osgDB/ConvertBase64>

#include <sstream>

namespace test::models
{
namespace
{
struct TriangleCorners
{
    std::vector<unsigned> indices;
    void operator()(unsigned a, unsigned b, unsigned c) { indices.insert(indices.end(), {a, b, c}); }
};

template<class Array, class Value> void take(const osg::Array* array, unsigned index, Value& value)
{
    if (const auto* typed = dynamic_cast<const Array*>(array))
        value = typed->at(array->getBinding() == osg::Array::BIND_OVERALL ? 0 : index);
}

class ContentsVisitor : public osg::NodeVisitor
{
public:
    explicit ContentsVisitor(Contents& contents) : NodeVisitor(TRAVERSE_ALL_CHILDREN), _contents(contents) {}

    void apply(osg::Geometry& geometry) override
    {
        _contents.geometries.emplace_back(&geometry);
        const osg::Matrix world = osg::computeLocalToWorld(getNodePath());
        const auto& positions = dynamic_cast<const osg::Vec3Array&>(*geometry.getVertexArray());
        for (const osg::Vec3& position : positions) _contents.box.expandBy(position * world);

        osg::TriangleIndexFunctor<TriangleCorners> triangles;
        geometry.accept(triangles);
        for (const unsigned index : triangles.indices)
        {
            Corner& corner = _contents.corners.emplace_back();
            corner.position = positions.at(index) * world;
            take<osg::Vec3Array>(geometry.getNormalArray(), index, corner.normal);
            corner.normal = osg::Matrix::transform3x3(osg::Matrix::inverse(world), corner.normal);
            corner.normal.normalize();
            take<osg::Vec4Array>(geometry.getColorArray(), index, corner.color);
            take<osg::Vec2Array>(geometry.getTexCoordArray(0), index, corner.uv);
        }
    }

private:
    Contents& _contents;
};

template<class T> const T& required(const osg::Object* object)
{
    const T* typed = dynamic_cast<const T*>(object);
    if (!typed) throw std::runtime_error(std::string("the model has no ") + typeid(T).name());
    return *typed;
}

osgDB::ReaderWriter::ReadResult tryToRead(const std::string& path, const std::string& options)
{
    return osgDB::Registry::instance()->readNode(path, osg::ref_ptr(new osgDB::Options(options)).get());
}
} // namespace

Contents::Contents(const osg::ref_ptr<osg::Node>& scene)
{
    ContentsVisitor visitor(*this);
    scene->accept(visitor);
}

const osg::StateSet& Contents::state() const { return required<osg::StateSet>(geometries.at(0)->getStateSet()); }

const osg::Material& Contents::material() const
{
    return required<osg::Material>(state().getAttribute(osg::StateAttribute::MATERIAL));
}

const osg::Texture2D& Contents::texture(unsigned unit) const
{
    return required<osg::Texture2D>(state().getTextureAttribute(unit, osg::StateAttribute::TEXTURE));
}

osg::ref_ptr<osg::Node> ModelTest::read(const std::string& name, const std::string& bytes, const std::string& options)
{
    folder.write(name, bytes);
    return readSaved(name, options);
}

osg::ref_ptr<osg::Node> ModelTest::readSaved(const std::string& name, const std::string& options)
{
    osgDB::ReaderWriter::ReadResult result = tryToRead(folder.file(name), options);
    if (!result.validNode()) throw std::runtime_error(result.statusMessage());
    return result.getNode();
}

std::string ModelTest::refusal(const std::string& name, const std::string& bytes, const std::string& options)
{
    return tryToRead(folder.write(name, bytes), options).message();
}

osgDB::ReaderWriter::WriteResult ModelTest::write(const osg::Node& scene, const std::string& name,
                                                  const std::string& options)
{
    return osgDB::Registry::instance()->writeNode(scene, folder.file(name),
                                                  osg::ref_ptr(new osgDB::Options(options)).get());
}

std::string replaced(std::string text, const std::string& from, const std::string& to)
{
    for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

osg::ref_ptr<osg::Image> redUnderGreen()
{
    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(1, 2, 1, GL_RGB, GL_UNSIGNED_BYTE);
    image->setColor(osg::Vec4(1, 0, 0, 1), 0, 0);
    image->setColor(osg::Vec4(0, 1, 0, 1), 0, 1);
    return image;
}

std::string pngOf(const osg::Image& image)
{
    std::ostringstream bytes;
    osgDB::Registry::instance()->getReaderWriterForExtension("png")->writeImage(image, bytes);
    return bytes.str();
}

std::string dataUri(const std::string& type, const std::string& bytes)
{
    std::string encoded;
    osgDB::Base64encoder().encode(bytes.data(), int(bytes.size()), encoded);
    return "\"data:" + type + ";base64," + replaced(encoded, "\n", "") + '"';
}
} // namespace test::models
