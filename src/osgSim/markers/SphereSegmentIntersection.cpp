#include <osgSim/SphereSegment>

#include "Polylines.h"
#include "SphereGrid.h"

#include <osg/KdTree>
#include <osg/Transform>
#include <osg/TriangleFunctor>

#include <algorithm>
#include <cmath>

namespace osgSim
{
namespace
{
/// Facets of this angle keep within 0.04% of the radius.
constexpr double facetAngle = osg::PI / 90;

unsigned int facetsAcross(double angle) { return 1 + static_cast<unsigned int>(std::min(180.0, angle / facetAngle)); }

/// The boundary of a segment of the unit ball, as fine triangles. Cutting those, and not the true surfaces, gives
/// closed lines whatever the size of the terrain's triangles.
osg::ref_ptr<osg::KdTree> boundaryOf(double azMin, double azMax, double elevMin, double elevMax)
{
    const bool isAllRound = azMax - azMin > 2 * osg::PI - 1e-5;
    if (isAllRound) azMax = azMin + 2 * osg::PI;
    elevMin = std::max(elevMin, -osg::PI_2);
    elevMax = std::min(elevMax, osg::PI_2);
    const SphereGrid grid{
        azMin, azMax, elevMin, elevMax, facetsAcross(azMax - azMin), facetsAcross(std::max(0.0, elevMax - elevMin))};

    SphereGrid::Indices corners = grid.triangles();
    const auto addSide = [&](unsigned int a, unsigned int b) { corners.insert(corners.end(), {grid.center, a, b}); };
    const auto isPole = [](double elevation) { return std::abs(elevation) > osg::PI_2 - 1e-5; };
    for (unsigned int column = 0; column < grid.columns; ++column)
    {
        if (!isPole(elevMin)) addSide(grid.at(column, 0), grid.at(column + 1, 0));
        if (!isPole(elevMax)) addSide(grid.at(column + 1, grid.rows), grid.at(column, grid.rows));
    }
    for (unsigned int row = 0; row < grid.rows && !isAllRound; ++row)
    {
        addSide(grid.at(0, row + 1), grid.at(0, row));
        addSide(grid.at(grid.columns, row), grid.at(grid.columns, row + 1));
    }

    const osg::ref_ptr<osg::Geometry> mesh = new osg::Geometry;
    mesh->setVertexArray(grid.vertices().get());
    mesh->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, corners.begin(), corners.end()));
    osg::ref_ptr<osg::KdTree> tree = new osg::KdTree;
    osg::KdTree::BuildOptions options;
    tree->build(options, mesh.get());
    return tree;
}

/// Takes triangles from a TriangleFunctor, and finds their crossings with a boundary as a KdTree's functor.
struct BoundaryCutter
{
    void operator()(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c)
    {
        triangle = {osg::Vec3d(a) * toUnitBall, osg::Vec3d(b) * toUnitBall, osg::Vec3d(c) * toUnitBall};
        extent.init();
        for (const osg::Vec3d& corner : triangle) extent.expandBy(corner);
        boundary->intersect(*this, boundary->getNode(0));
    }

    bool enter(const osg::BoundingBox& box) const { return box.intersects(extent); }
    void leave() {}

    template<class... Indices> void intersect(const osg::Vec3Array* vertices, unsigned int, Indices... corners)
    {
        if constexpr (sizeof...(corners) == 3)
            if (const auto stroke = crossingOf(triangle, {(*vertices)[corners]...})) strokes.push_back(*stroke);
    }

    osg::ref_ptr<const osg::KdTree> boundary;
    osg::Matrixd toUnitBall;
    Triangle triangle;
    osg::BoundingBox extent;
    std::vector<Stroke> strokes;
};

/// Gives the cutter the drawables that reach into the unit ball.
class NearbyDrawables : public osg::NodeVisitor
{
public:
    NearbyDrawables() : osg::NodeVisitor(TRAVERSE_ACTIVE_CHILDREN) {}

    using osg::NodeVisitor::apply;

    void apply(osg::Node& node) override
    {
        if (isNear(node.getBound())) traverse(node);
    }

    void apply(osg::Transform& transform) override
    {
        // What is fixed to the screen is no part of the world.
        if (transform.getReferenceFrame() != osg::Transform::RELATIVE_RF || !isNear(transform.getBound())) return;
        const osg::Matrixd outer = cutter.toUnitBall;
        transform.computeLocalToWorldMatrix(cutter.toUnitBall, this);
        traverse(transform);
        cutter.toUnitBall = outer;
    }

    void apply(osg::Drawable& drawable) override
    {
        if (isNear(drawable.getBound())) drawable.accept(cutter);
    }

    osg::TriangleFunctor<BoundaryCutter> cutter;

private:
    bool isNear(const osg::BoundingSphere& bound) const
    {
        // No direction is stretched by more than the length of the scales.
        const double radius = bound.radius() * cutter.toUnitBall.getScale().length();
        return bound.valid() && (osg::Vec3d(bound.center()) * cutter.toUnitBall).length() <= 1 + radius;
    }
};

osg::Node* nodeOfLines(const SphereSegment::LineList& lines)
{
    auto* geode = new osg::Geode;
    geode->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    for (const auto& line : lines)
    {
        const osg::ref_ptr<osg::Geometry> strip = new osg::Geometry;
        strip->setVertexArray(line.get());
        strip->addPrimitiveSet(new osg::DrawArrays(GL_LINE_STRIP, 0, static_cast<GLsizei>(line->size())));
        geode->addDrawable(strip);
    }
    return geode;
}
} // namespace

SphereSegment::LineList SphereSegment::computeIntersection(const osg::Matrixd& matrix, osg::Node* subgraph)
{
    if (!subgraph || !(_radius > 0) || !std::isfinite(_azMin + _azMax + _elevMin + _elevMax)) return {};
    const osg::Matrixd fromUnitBall = osg::Matrixd::scale(_radius, _radius, _radius) * osg::Matrixd::translate(_centre);
    const auto [azMin, azMax] = std::minmax(_azMin, _azMax);
    const auto [elevMin, elevMax] = std::minmax(_elevMin, _elevMax);

    NearbyDrawables visitor;
    visitor.cutter.boundary = boundaryOf(azMin, azMax, elevMin, elevMax);
    if (visitor.cutter.boundary->getNodes().empty()) return {};
    visitor.cutter.toUnitBall = matrix * osg::Matrixd::inverse(fromUnitBall);
    subgraph->accept(visitor);

    LineList lines;
    for (const Polyline& polyline : joinStrokes(visitor.cutter.strokes, 1e-5))
    {
        osg::Vec3Array& line = *lines.emplace_back(new osg::Vec3Array);
        for (const osg::Vec3d& point : polyline) line.push_back(point * fromUnitBall);
    }
    return lines;
}

SphereSegment::LineList SphereSegment::computeIntersection(const osg::Matrixd& matrix, osg::Drawable* drawable)
{
    return computeIntersection(matrix, static_cast<osg::Node*>(drawable));
}

osg::Node* SphereSegment::computeIntersectionSubgraph(const osg::Matrixd& matrix, osg::Node* subgraph)
{
    auto* group = new osg::Group;
    group->addChild(nodeOfLines(computeIntersection(matrix, subgraph)));
    return group;
}

osg::Node* SphereSegment::computeIntersectionSubgraph(const osg::Matrixd& matrix, osg::Drawable* drawable)
{
    return nodeOfLines(computeIntersection(matrix, drawable));
}
} // namespace osgSim
