#include <osgUtil/GeometryCheckVisitor>

#include "GeometryParts.h"
#include "osg/nodes/Describe.h"

#include <osg/PrimitiveRestartIndex>
#include <osg/VertexAttribDivisor>

#include <algorithm>
#include <cmath>

namespace osgUtil
{
namespace passes
{
namespace
{

template<class Number> bool holdsOnlyFinite(const osg::Array& array)
{
    const auto* first = static_cast<const Number*>(array.getDataPointer());
    return std::all_of(first, first + array.getTotalDataSize() / sizeof(Number),
                       [](Number number) { return std::isfinite(number); });
}

bool isFinite(const osg::Array& array)
{
    if (array.getDataType() == GL_FLOAT) return holdsOnlyFinite<float>(array);
    return array.getDataType() != GL_DOUBLE || holdsOnlyFinite<double>(array);
}

osg::Array::Binding bindingForSize(unsigned size, const osg::Geometry& geometry)
{
    if (size == 1) return osg::Array::BIND_OVERALL;
    if (size == numVertices(geometry)) return osg::Array::BIND_PER_VERTEX;
    return size == geometry.getNumPrimitiveSets() ? osg::Array::BIND_PER_PRIMITIVE_SET : osg::Array::BIND_UNDEFINED;
}

class GeometryCheck
{
public:
    GeometryCheck(osg::Geometry& geometry, const osg::NodePath& path) : _geometry(geometry), _path(path) {}

    void checkArrays(std::uint64_t verticesDrawn)
    {
        if (!isFinite(*_geometry.getVertexArray()))
            warn("some vertices are NaN or infinite. They are left as they are");
        forEachArray(_geometry, [&](unsigned slot, osg::Array& array) {
            if (slot == VertexSlot) return;
            if (array.getBinding() == osg::Array::BIND_UNDEFINED) return inferBinding(slot, array);

            const std::uint64_t needed = elementsNeeded(array.getBinding(), _geometry, verticesDrawn);
            if (array.getNumElements() >= needed) return;
            warn("its " + nameOfSlot(slot) + " has " + std::to_string(array.getNumElements()) +
                 " elements and its binding needs " + std::to_string(needed) + ". The array is dropped");
            putArrayInSlot(_geometry, slot, nullptr);
        });
    }

    /// Most geometry has no name, so the message also gives the nearest node that has.
    void warn(const std::string& finding) const
    {
        const auto isNamed = [this](const osg::Node* node) { return node != &_geometry && !node->getName().empty(); };
        const auto named = std::find_if(_path.rbegin(), _path.rend(), isNamed);
        const std::string place = named == _path.rend() ? "" : " in " + osg::nodes::describe(**named);
        OSG_WARN << osg::nodes::describe(_geometry) << place << ": " << finding << '.' << std::endl;
    }

private:
    void inferBinding(unsigned slot, osg::Array& array)
    {
        if (array.getNumElements() == 0) return;
        const osg::Array::Binding binding = bindingForSize(array.getNumElements(), _geometry);
        if (binding == osg::Array::BIND_UNDEFINED)
            return warn("its " + nameOfSlot(slot) + " has no binding, and none fits its " +
                        std::to_string(array.getNumElements()) + " elements. It is not drawn");

        // The size may mean something else to another user.
        osg::Array* bound = array.referenceCount() > 1 ? osg::clone(&array) : &array;
        bound->setBinding(binding);
        putArrayInSlot(_geometry, slot, bound);
    }

    osg::Geometry& _geometry;
    const osg::NodePath& _path;
};

/// A restart index names no vertex, and an array with a divisor is read by instance.
bool changesHowVerticesAreRead(const osg::Node* node)
{
    if (!node->getStateSet()) return false;
    for (const auto& entry : node->getStateSet()->getAttributeList())
        if (dynamic_cast<const osg::PrimitiveRestartIndex*>(entry.second.first.get()) ||
            dynamic_cast<const osg::VertexAttribDivisor*>(entry.second.first.get()))
            return true;
    return false;
}

} // namespace
} // namespace passes

GeometryCheckVisitor::GeometryCheckVisitor(Optimizer* optimizer)
    : BaseOptimizerVisitor(optimizer, Optimizer::CHECK_GEOMETRY)
{}

void GeometryCheckVisitor::apply(osg::Geometry& geometry)
{
    const osg::NodePath& path = getNodePath();
    if (!passes::staysAsItIs(geometry) || !isOperationPermissibleForObject(&geometry) ||
        geometry.checkForDeprecatedData() || std::any_of(path.begin(), path.end(), passes::changesHowVerticesAreRead))
        return;
    if (geometry.getNumParents() < 2 || _checked.insert(&geometry).second) check(geometry, path);
}

void GeometryCheckVisitor::check(osg::Geometry& geometry, const osg::NodePath& path)
{
    using namespace passes;
    if (!geometry.getVertexArray()) return;
    GeometryCheck check(geometry, path);
    const std::uint64_t needed = verticesNeeded(geometry), present = numVertices(geometry);
    if (needed > present)
        check.warn("some primitives use vertices beyond the " + std::to_string(present) +
                   " that it has. They are left as they are, and not drawn");
    check.checkArrays(std::min(needed, present));
}

} // namespace osgUtil
