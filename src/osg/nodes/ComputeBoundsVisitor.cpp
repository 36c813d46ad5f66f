#include <osg/ComputeBoundsVisitor>

#include <osg/Drawable>
#include <osg/Transform>

namespace osg
{

namespace
{

/// In the order -x, +x, -y, +y, -z, +z.
Polytope::PlaneList facesAround(const BoundingBox& box, float margin)
{
    const Vec3 reach = Vec3(1, 1, 1) * (margin * box.radius());
    Polytope faces;
    faces.setToBoundingBox({box._min - reach, box._max + reach});
    return faces.getPlaneList();
}

constexpr int floorFace = 4;

} // namespace

ComputeBoundsVisitor::ComputeBoundsVisitor(TraversalMode traversalMode) : NodeVisitor(traversalMode) {}

void ComputeBoundsVisitor::reset()
{
    _bb = BoundingBox();
    _matrixStack.clear();
}

void ComputeBoundsVisitor::getPolytope(Polytope& polytope, float margin) const
{
    const Polytope::PlaneList faces = facesAround(_bb, margin);
    for (std::size_t i = 0; i < faces.size(); ++i) polytope.add(faces[(floorFace + i) % faces.size()]);
}

void ComputeBoundsVisitor::getBase(Polytope& polytope, float margin) const
{
    polytope.add(facesAround(_bb, margin)[floorFace]);
}

void ComputeBoundsVisitor::apply(Drawable& drawable) { applyBoundingBox(drawable.getBoundingBox()); }

void ComputeBoundsVisitor::apply(Transform& transform)
{
    Matrix localToWorld = _matrixStack.empty() ? Matrix() : _matrixStack.back();
    transform.computeLocalToWorldMatrix(localToWorld, this);
    pushMatrix(localToWorld);
    traverse(transform);
    popMatrix();
}

void ComputeBoundsVisitor::applyBoundingBox(const BoundingBox& box)
{
    if (_matrixStack.empty() || !box.valid()) return _bb.expandBy(box);
    for (unsigned int corner = 0; corner < 8; ++corner) _bb.expandBy(box.corner(corner) * _matrixStack.back());
}

} // namespace osg
