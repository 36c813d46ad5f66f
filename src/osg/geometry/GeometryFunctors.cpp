#include <osg/Geometry>

#include "ArrayReading.h"
#include "IndexRange.h"
#include "VertexInputs.h"
#include "osg/legacy/PrimitiveConversion.h"
#include "osg/util/WarnOnce.h"

#include <osg/PrimitiveAssembly>

namespace osg
{
namespace
{

/// Stands between the primitive sets and a functor, and holds back what would be read beyond the vertex array.
template<class Functor> struct BoundsGuard : detail::IndexFunctorBase<BoundsGuard<Functor>>
{
    BoundsGuard(Functor& guarded, unsigned vertices) : functor(guarded), vertexCount(vertices) {}

    void assemble(GLenum mode, GLsizei count, detail::ConsecutiveIndices at)
    {
        const GLsizei valid = geometry::countWithin(at.first, count, vertexCount);
        if (valid > 0) functor.drawArrays(mode, GLint(at.first), valid);
    }

    template<class Index> void assemble(GLenum mode, GLsizei count, const Index* indices)
    {
        if (geometry::highestOf(indices, count) < vertexCount) return functor.drawElements(mode, count, indices);

        std::vector<GLuint> valid;
        legacy::appendValidAsList(mode, std::vector<GLuint>(indices, indices + count), false, vertexCount, valid);
        if (!valid.empty()) functor.drawElements(legacy::listModeOf(mode), GLsizei(valid.size()), valid.data());
    }

    Functor& functor;
    unsigned vertexCount;
};

template<class Functor> void showPrimitives(const Geometry& geometry, Functor& functor)
{
    const Array* positions = geometry::positionsOf(geometry);
    const unsigned count = positions ? positions->getNumElements() : 0;
    if (count == 0) return;
    if (geometry.containsDeprecatedData() && dynamic_cast<const IndexArray*>(positions->getUserData()))
        return warnOnce(geometry::describe(geometry) +
                        " has an index array for its vertices: call fixDeprecatedData().");

    std::vector<Vec3> converted;
    const void* data = positions->getDataPointer();
    switch (positions->getType())
    {
    case Array::Vec2ArrayType: functor.setVertexArray(count, static_cast<const Vec2*>(data)); break;
    case Array::Vec3ArrayType: functor.setVertexArray(count, static_cast<const Vec3*>(data)); break;
    case Array::Vec4ArrayType: functor.setVertexArray(count, static_cast<const Vec4*>(data)); break;
    case Array::Vec2dArrayType: functor.setVertexArray(count, static_cast<const Vec2d*>(data)); break;
    case Array::Vec3dArrayType: functor.setVertexArray(count, static_cast<const Vec3d*>(data)); break;
    case Array::Vec4dArrayType: functor.setVertexArray(count, static_cast<const Vec4d*>(data)); break;
    default:
        for (unsigned i = 0; i < count; ++i)
        {
            const Vec4f position = readAsVec4(*positions, i, positions->getNormalize());
            converted.emplace_back(position.x(), position.y(), position.z());
        }
        functor.setVertexArray(count, converted.data());
    }

    BoundsGuard<Functor> guard(functor, count);
    for (const ref_ptr<PrimitiveSet>& set : geometry.getPrimitiveSetList())
        if (set) set->accept(guard);
}

template<class Visitor, class Self> void showArrays(Self& geometry, Visitor visitor)
{
    visitor.applyArray(Drawable::VERTICES,
                       geometry.getVertexArray() ? geometry.getVertexArray() : geometry.getVertexAttribArray(0));
    visitor.applyArray(Drawable::NORMALS, geometry.getNormalArray());
    visitor.applyArray(Drawable::COLORS, geometry.getColorArray());
    visitor.applyArray(Drawable::SECONDARY_COLORS, geometry.getSecondaryColorArray());
    visitor.applyArray(Drawable::FOG_COORDS, geometry.getFogCoordArray());
    for (unsigned unit = 0; unit < geometry.getNumTexCoordArrays(); ++unit)
        visitor.applyArray(Drawable::TEXTURE_COORDS_0 + unit, geometry.getTexCoordArray(unit));
    // Attribute 0 has been shown already if it stands in for the vertices.
    for (unsigned index = geometry.getVertexArray() ? 0 : 1; index < geometry.getNumVertexAttribArrays(); ++index)
        visitor.applyArray(index, geometry.getVertexAttribArray(index));
}

} // namespace

void Geometry::accept(AttributeFunctor& functor) { showArrays(*this, AttributeFunctorArrayVisitor(functor)); }

void Geometry::accept(ConstAttributeFunctor& functor) const
{
    showArrays(*this, ConstAttributeFunctorArrayVisitor(functor));
}

void Geometry::accept(PrimitiveFunctor& functor) const { showPrimitives(*this, functor); }

void Geometry::accept(PrimitiveIndexFunctor& functor) const { showPrimitives(*this, functor); }

} // namespace osg
