#include <osg/ClusterCullingCallback>

#include "Facing.h"
#include <osg/CullStack>
#include <osg/TriangleFunctor>

namespace osg
{

namespace
{

/// The corners and unit normals of the triangles that have an area.
struct ClusterFaces
{
    void operator()(const Vec3& a, const Vec3& b, const Vec3& c)
    {
        Vec3 normal = (b - a) ^ (c - a);
        if (!(normal.normalize() > 0)) return;
        normals.push_back(normal);
        corners.insert(corners.end(), {a, b, c});
    }

    std::vector<Vec3> corners, normals;
};

Vec3 meanOf(const std::vector<Vec3>& vectors)
{
    Vec3d sum;
    for (const Vec3& vector : vectors) sum += vector;
    return sum / double(vectors.size());
}

} // namespace

ClusterCullingCallback::ClusterCullingCallback() = default;

ClusterCullingCallback::ClusterCullingCallback(const ClusterCullingCallback& other, const CopyOp& copyop)
    : Object(other, copyop), Callback(other, copyop), DrawableCullCallback(other, copyop), NodeCallback(other, copyop)
{
    set(other._controlPoint, other._normal, other._deviation, other._radius);
}

ClusterCullingCallback::ClusterCullingCallback(const Vec3& controlPoint, const Vec3& normal, float deviation,
                                               float radius)
{
    set(controlPoint, normal, deviation, radius);
}

ClusterCullingCallback::ClusterCullingCallback(const Drawable* drawable) { computeFrom(drawable); }

ClusterCullingCallback::~ClusterCullingCallback() = default;

void ClusterCullingCallback::set(const Vec3& controlPoint, const Vec3& normal, float deviation, float radius)
{
    setControlPoint(controlPoint);
    setNormal(normal);
    setDeviation(deviation);
    setRadius(radius);
}

void ClusterCullingCallback::computeFrom(const Drawable* drawable)
{
    TriangleFunctor<ClusterFaces> faces;
    if (drawable) drawable->accept(faces);
    if (faces.normals.empty()) return set({}, {}, -1, -1);

    set(meanOf(faces.corners), nodes::unitVector(meanOf(faces.normals)), -1, 0);
    for (const Vec3& corner : faces.corners) _radius = maximum(_radius, (corner - _controlPoint).length());

    // Every face is turned away once the eye is a right angle beyond the one that leans most.
    float leastCosine = 1;
    for (const Vec3& normal : faces.normals) leastCosine = minimum(leastCosine, normal * _normal);
    if (leastCosine > 0) _deviation = -std::sqrt(1 - square(leastCosine));
}

void ClusterCullingCallback::transform(const Matrixd& matrix)
{
    _normal = nodes::unitVector(Matrixd::transform3x3(Matrixd::inverse(matrix), _normal));
    _controlPoint = matrix.preMult(_controlPoint);
}

bool ClusterCullingCallback::cull(NodeVisitor* visitor, Drawable*, State*) const
{
    const CullStack* settings = visitor->asCullStack();
    if (_deviation <= -1 || (settings && !(settings->getCullingMode() & CullSettings::CLUSTER_CULLING))) return false;

    const Vec3 toEye = visitor->getViewPoint() - _controlPoint;
    const float distance = toEye.length();
    return distance >= _radius && toEye * _normal < _deviation * distance;
}

bool ClusterCullingCallback::run(Object* object, Object* data) { return NodeCallback::run(object, data); }

void ClusterCullingCallback::operator()(Node* node, NodeVisitor* visitor)
{
    if (visitor && !cull(visitor, nullptr, static_cast<State*>(nullptr))) traverse(node, visitor);
}

} // namespace osg
