#include "Bounds.h"

#include <osg/Billboard>
#include <osg/LOD>
#include <osg/ShaderMode>

#include <algorithm>

namespace osgShadow::core
{
namespace
{
bool hasMovingMode(const osg::StateSet* stateset)
{
    if (!stateset) return false;
    for (const auto& [slot, entry] : stateset->getAttributeList())
    {
        // A named mode's member is never 0, which spares most attributes the cast.
        const auto* attribute = slot.second ? dynamic_cast<const osg::ShaderAttribute*>(entry.first.get()) : nullptr;
        const osg::ShaderMode* mode = attribute ? attribute->getShaderComponent()->asShaderMode() : nullptr;
        if (!mode) continue;
        for (const osg::ShaderMode::Value& output : mode->getOutputs())
            if (output.name == "objectPosition" || output.name == "eyePosition") return true;
    }
    return false;
}

osg::BoundingBox grown(osg::BoundingBox box, float margin)
{
    const osg::Vec3 reach(margin, margin, margin);
    if (box.valid()) box.set(box._min - reach, box._max + reach);
    return box;
}

osg::BoundingBox boxOf(const osg::BoundingSphere& sphere)
{
    osg::BoundingBox box;
    box.expandBy(sphere);
    return box;
}

class BoundsFinder : public osg::NodeVisitor
{
public:
    explicit BoundsFinder(const BoundsQuery& query)
        : osg::NodeVisitor(TRAVERSE_ACTIVE_CHILDREN), _within(query.within), _matrix(query.sceneToResult),
          _moving(query.inheritsMovingModes)
    {
        setTraversalMask(query.mask);
    }

    using osg::NodeVisitor::apply;
    void apply(osg::Node& node) override { add(node, boxOf(node.getBound())); }
    void apply(osg::Drawable& drawable) override { add(drawable, drawable.getBoundingBox()); }
    // Its drawables turn, and which child an LOD shows is for cull to say.
    void apply(osg::Billboard& billboard) override { add(billboard, boxOf(billboard.getBound())); }
    void apply(osg::LOD& lod) override { descend(lod, TRAVERSE_ALL_CHILDREN); }
    void apply(osg::Group& group) override { descend(group, TRAVERSE_ACTIVE_CHILDREN); }
    void apply(osg::Geode& geode) override { descend(geode, TRAVERSE_ACTIVE_CHILDREN); }
    void apply(osg::Camera&) override {}

    void apply(osg::Transform& transform) override
    {
        if (transform.getReferenceFrame() != osg::Transform::RELATIVE_RF || !couldMatter(transform)) return;
        const osg::Matrixd outer = _matrix;
        transform.computeLocalToWorldMatrix(_matrix, this);
        visitChildren(transform);
        _matrix = outer;
    }

    osg::BoundingBox result;

private:
    void descend(osg::Group& group, TraversalMode mode)
    {
        if (!couldMatter(group)) return;
        const TraversalMode outer = getTraversalMode();
        setTraversalMode(mode);
        visitChildren(group);
        setTraversalMode(outer);
    }

    void visitChildren(osg::Group& group)
    {
        const bool outer = std::exchange(_moving, _moving || hasMovingMode(group.getStateSet()));
        traverse(group);
        _moving = outer;
    }

    /// In a large scene most subgraphs are soon inside what has been found, so they need no visit.
    bool couldMatter(const osg::Node& node) const
    {
        const osg::BoundingSphere& sphere = node.getBound();
        if (!sphere.valid()) return false;
        const osg::BoundingBox box = transformBox(grown(boxOf(sphere), 2 * sphere.radius()), _matrix);
        return !(result.contains(box._min) && result.contains(box._max)) && isWithin(box);
    }

    bool isWithin(const osg::BoundingBox& box) const
    {
        return !_within || std::ranges::none_of(_within->getPlaneList(),
                                                [&](const osg::Plane& plane) { return plane.intersect(box) < 0; });
    }

    void add(const osg::Node& node, osg::BoundingBox box)
    {
        if (!box.valid()) return;
        if (_moving || hasMovingMode(node.getStateSet())) box = withRoomToMove(box);
        box = transformBox(box, _matrix);
        if (isWithin(box)) result.expandBy(box);
    }

    const osg::Polytope* _within;
    osg::Matrixd _matrix;
    bool _moving;
};
} // namespace

osg::BoundingBox measureChildren(const osg::Group& scene, const BoundsQuery& query)
{
    BoundsFinder finder(query);
    const_cast<osg::Group&>(scene).osg::Group::traverse(finder);
    return thickened(finder.result);
}

osg::BoundingBox measureCasters(osgUtil::CullVisitor& visitor, const ShadowTechnique& technique)
{
    const ShadowedScene& scene = *technique.getShadowedScene();
    return measureChildren(scene, {visitor.getTraversalMask() & scene.getCastsShadowTraversalMask(),
                                   movesVertices(visitor.getCurrentStateGraph())});
}

bool movesVertices(const osgUtil::StateGraph* graph)
{
    return graph && (hasMovingMode(graph->getStateSet()) || movesVertices(graph->_parent));
}

osg::BoundingBox withRoomToMove(const osg::BoundingBox& box)
{
    return box.valid() ? grown(box, 2 * box.radius()) : box;
}

osg::BoundingBox transformBox(const osg::BoundingBox& box, const osg::Matrixd& matrix)
{
    if (!box.valid()) return box;
    const osg::Vec3d half = osg::Vec3d(box._max - box._min) / 2, center = (osg::Vec3d(box._min) + half) * matrix;
    osg::Vec3d reach;
    for (int from = 0; from < 3; ++from)
        for (int to = 0; to < 3; ++to) reach[to] += std::abs(matrix(from, to)) * half[from];
    return {center - reach, center + reach};
}

osg::BoundingBox thickened(osg::BoundingBox box)
{
    return box.valid() ? grown(box, 1e-3f * box.radius() + 3e-7f * box.center().length() + 1e-6f) : box;
}
} // namespace osgShadow::core
