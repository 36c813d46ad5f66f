#include "osgWrappers/table/Table.h"

#include <osg/ShapeDrawable>

#include <algorithm>

namespace wrappers
{

namespace
{

template<typename Shape> void describeRoundShape(Library& library, const char* name)
{
    OSG_TABLE(Shape, name, "Shape", create<C>)
    {
        VALUE(osg::Vec3f, Center);
        VALUE(float, Radius);
        VALUE(float, Height);
        VALUE(osg::Quat, Rotation);
    }
}

void transferGridSize(Transfer& io, osg::Object& object)
{
    auto& field = as<osg::HeightField>(object);
    const unsigned int columns = io.value(field.getNumColumns());
    const unsigned int rows = io.last(field.getNumRows());
    // A small grid need not fit in the rest of the file: it may share the heights of an earlier one.
    const std::uint64_t count = std::uint64_t(std::max(columns, 1u)) * std::max(rows, 1u);
    if (io.apply() && (count <= 1 << 20 || io.in().expectNumbers(count, GL_FLOAT))) field.allocate(columns, rows);
}

void transferHeights(Transfer& io, osg::Object& object)
{
    osg::FloatArray* heights = as<osg::HeightField>(object).getFloatArray();
    const osg::ref_ptr<osg::Array> array = io.oldArray(heights);
    if (!io.apply()) return;
    const auto* read = dynamic_cast<const osg::FloatArray*>(array.get());
    if (!read || !heights || read->size() < heights->size())
        return io.in().warn("the heights of a HeightField are ignored, because they do not fill its grid");
    std::copy_n(read->begin(), heights->size(), heights->begin());
}

void describeMeshes(Library& library)
{
    CLASS(HeightField, "Shape")
    {
        table.layout("Area", nullptr, transferGridSize);
        VALUE(osg::Vec3f, Origin);
        VALUE(float, XInterval);
        VALUE(float, YInterval);
        VALUE(float, SkirtHeight);
        VALUE(unsigned, BorderWidth);
        VALUE(osg::Quat, Rotation);
        table.layout(
            "Heights", [](const osg::Object& o) { return as<C>(o).getFloatArray() != nullptr; }, transferHeights);
    }
    CLASS(TriangleMesh, "Shape")
    {
        table.custom(
            "Vertices", [](const C& mesh) { return mesh.getVertices() != nullptr; },
            [](Transfer& io, C& mesh) {
                if (const auto read = io.oldArray(mesh.getVertices()))
                    mesh.setVertices(dynamic_cast<osg::Vec3Array*>(read.get()));
            });
        table.custom(
            "Indices", [](const C& mesh) { return mesh.getIndices() != nullptr; },
            [](Transfer& io, C& mesh) {
                if (const auto read = io.oldArray(mesh.getIndices()))
                    mesh.setIndices(dynamic_cast<osg::IndexArray*>(read.get()));
            });
    }
    PLAIN_CLASS(ConvexHull, "Shape TriangleMesh");
    CLASS(CompositeShape, "Shape")
    {
        PART(Shape);
        table.custom(
            "Children", [](const C& shape) { return shape.getNumChildren() > 0; },
            [](Transfer& io, C& shape) {
                for (unsigned int i : io.block(shape.getNumChildren()))
                {
                    const auto read = io.part(io.reading() ? nullptr : shape.getChild(i));
                    if (auto* child = dynamic_cast<osg::Shape*>(read.get())) shape.addChild(child);
                }
            });
    }
}

} // namespace

void describeShapes(Library& library)
{
    library.add("Shape", "", nullptr);
    CLASS(Sphere, "Shape")
    {
        VALUE(osg::Vec3f, Center);
        VALUE(float, Radius);
    }
    CLASS(Box, "Shape")
    {
        VALUE(osg::Vec3f, Center);
        VALUE(osg::Vec3f, HalfLengths);
        VALUE(osg::Quat, Rotation);
    }
    describeRoundShape<osg::Cone>(library, "Cone");
    describeRoundShape<osg::Cylinder>(library, "Cylinder");
    describeRoundShape<osg::Capsule>(library, "Capsule");
    describeMeshes(library);

    CLASS(TessellationHints, "")
    {
        ENUM(TessellationMode, "USE_SHAPE_DEFAULTS USE_TARGET_NUM_FACES");
        VALUE(float, DetailRatio);
        VALUE(unsigned, TargetNumFaces);
        VALUE(bool, CreateFrontFace);
        VALUE(bool, CreateBackFace);
        VALUE(bool, CreateNormals);
        VALUE(bool, CreateTextureCoords);
        VALUE(bool, CreateTop);
        VALUE(bool, CreateBody);
        VALUE(bool, CreateBottom);
    }
    CLASS(ShapeDrawable, "Node@154 Drawable")
    {
        VALUE(osg::Vec4f, Color);
        OBJECT(TessellationHints);
    }
}

} // namespace wrappers
