#include <osgUtil/IntersectVisitor>

#include "LineSearch.h"

#include <osg/Billboard>
#include <osg/LOD>
#include <osg/Switch>
#include <osg/io_utils>

#include <algorithm>

namespace osgUtil
{
namespace
{

intersect::Line lineOf(const osg::LineSegment& segment)
{
    return {segment.start(), segment.end() - segment.start(), 1};
}

unsigned bitOfSegment(std::size_t number) { return 1u << (number % 32); }

/// Keeps the bits of the state's current mask for which a segment passes the test.
template<class State, class Test> unsigned segmentsThatPass(const State& state, Test test)
{
    unsigned mask = 0;
    for (std::size_t i = 0; i < state._segList.size(); ++i)
        if ((state._segmentMaskStack.back() & bitOfSegment(i)) && test(lineOf(*state._segList[i].second)))
            mask |= bitOfSegment(i);
    return mask;
}

} // namespace

Hit::Hit() = default;
Hit::Hit(const Hit&) = default;
Hit::~Hit() = default;
Hit& Hit::operator=(const Hit&) = default;

bool Hit::operator<(const Hit& hit) const
{
    return std::pair(getOriginalLineSegment(), _ratio) < std::pair(hit.getOriginalLineSegment(), hit._ratio);
}

const osg::Vec3 Hit::getWorldIntersectPoint() const { return _intersectPoint * intersect::orIdentity(getMatrix()); }

const osg::Vec3 Hit::getWorldIntersectNormal() const
{
    osg::Vec3 normal = intersect::worldNormal(_intersectNormal, getMatrix());
    normal.normalize();
    return normal;
}

// The segments in one space

IntersectVisitor::IntersectState::IntersectState() : _segmentMaskStack{~0u} {}

IntersectVisitor::IntersectState::~IntersectState() = default;

void IntersectVisitor::IntersectState::addLineSegment(osg::LineSegment* seg)
{
    const osg::Matrix toLocal =
        intersect::orIdentity(_view_inverse.get()) * intersect::orIdentity(_model_inverse.get());
    _segList.emplace_back(seg, new osg::LineSegment(seg->start() * toLocal, seg->end() * toLocal));
}

bool IntersectVisitor::IntersectState::isCulled(const osg::BoundingSphere& bs, LineSegmentMask& segMaskOut)
{
    segMaskOut = segmentsThatPass(*this, [&](const intersect::Line& line) { return line.touches(bs); });
    return segMaskOut == 0;
}

bool IntersectVisitor::IntersectState::isCulled(const osg::BoundingBox& bb, LineSegmentMask& segMaskOut)
{
    segMaskOut = segmentsThatPass(*this, [&](const intersect::Line& line) { return line.rangeAround(bb).has_value(); });
    return segMaskOut == 0;
}

// The visitor

IntersectVisitor::IntersectVisitor()
    : osg::NodeVisitor(INTERSECTION_VISITOR, TRAVERSE_ACTIVE_CHILDREN), _intersectStateStack{new IntersectState}
{}

IntersectVisitor::~IntersectVisitor() = default;

void IntersectVisitor::reset()
{
    _intersectStateStack.assign(1, new IntersectState);
    _segHitList.clear();
}

void IntersectVisitor::addLineSegment(osg::LineSegment* seg)
{
    if (!seg) return;
    if (!seg->valid())
    {
        OSG_WARN << "IntersectVisitor: the segment from " << seg->start() << " to " << seg->end()
                 << " is ignored, because it has no length or is not a number." << std::endl;
        return;
    }
    setEyePoint(seg->start());
    IntersectState& state = *_intersectStateStack.back();
    if (std::ranges::none_of(state._segList, [seg](const auto& known) { return known.first == seg; }))
        state.addLineSegment(seg);
}

bool IntersectVisitor::hits()
{
    return std::ranges::any_of(_segHitList, [](const auto& entry) { return !entry.second.empty(); });
}

osg::Vec3 IntersectVisitor::getEyePoint() const
{
    const IntersectState& state = *_intersectStateStack.back();
    return osg::Vec3d(_pseudoEyePoint) * intersect::orIdentity(state._view_inverse.get()) *
           intersect::orIdentity(state._model_inverse.get());
}

float IntersectVisitor::getDistanceToEyePoint(const osg::Vec3& pos, bool) const
{
    return _lodSelectionMode == USE_HIGHEST_LEVEL_OF_DETAIL ? 0 : (getEyePoint() - pos).length();
}

float IntersectVisitor::getDistanceToViewPoint(const osg::Vec3& pos, bool withLODScale) const
{
    return getDistanceToEyePoint(pos, withLODScale);
}

void IntersectVisitor::pushMatrix(osg::RefMatrix* matrix, osg::Transform::ReferenceFrame rf)
{
    const IntersectState& outer = *_intersectStateStack.back();
    const osg::ref_ptr<IntersectState> inner = new IntersectState;
    const osg::ref_ptr<osg::RefMatrix> own = matrix;
    inner->_model_matrix = own;
    if (rf == osg::Transform::RELATIVE_RF)
    {
        inner->_view_matrix = outer._view_matrix;
        inner->_view_inverse = outer._view_inverse;
        if (outer._model_matrix) inner->_model_matrix = new osg::RefMatrix(*own * *outer._model_matrix);
    }

    // No segment reaches into a space that has been flattened.
    inner->_model_inverse = new osg::RefMatrix;
    const unsigned wanted = inner->_model_inverse->invert(*inner->_model_matrix) ? outer._segmentMaskStack.back() : 0;
    for (std::size_t i = 0; i < outer._segList.size(); ++i)
        if (wanted & bitOfSegment(i)) inner->addLineSegment(outer._segList[i].first.get());
    _intersectStateStack.push_back(inner);
}

void IntersectVisitor::popMatrix()
{
    if (_intersectStateStack.size() > 1) _intersectStateStack.pop_back();
}

bool IntersectVisitor::enterNode(osg::Node& node)
{
    IntersectState& state = *_intersectStateStack.back();
    IntersectState::LineSegmentMask mask = state._segmentMaskStack.back();
    if (node.isCullingActive() && state.isCulled(node.getBound(), mask)) return false;
    state._segmentMaskStack.push_back(mask);
    return true;
}

void IntersectVisitor::leaveNode() { _intersectStateStack.back()->_segmentMaskStack.pop_back(); }

bool IntersectVisitor::intersect(osg::Drawable& drawable)
{
    IntersectState& state = *_intersectStateStack.back();
    IntersectState::LineSegmentMask mask = state._segmentMaskStack.back();
    if (drawable.isCullingActive() && state.isCulled(drawable.getBoundingBox(), mask)) return false;

    Hit hit;
    hit._nodePath = getNodePath();
    hit._geode = hit._nodePath.empty() ? nullptr : hit._nodePath.back()->asGeode();
    hit._drawable = &drawable;
    hit._matrix = state._model_matrix;
    hit._inverse = state._model_inverse;

    bool any = false;
    for (std::size_t i = 0; i < state._segList.size(); ++i)
    {
        if (!(mask & bitOfSegment(i))) continue;
        std::tie(hit._originalLineSegment, hit._localLineSegment) = state._segList[i];
        const intersect::Line line = lineOf(*hit._localLineSegment);
        for (const intersect::TriangleHit& found : intersect::findHitsByTriangle(drawable, line))
        {
            hit._ratio = float(found.t);
            hit._primitiveIndex = int(found.primitive);
            hit._intersectPoint = line.at(found.t);
            hit._intersectNormal = found.normal;
            if (drawable.asGeometry()) hit._vecIndexList.assign(found.corners.begin(), found.corners.end());

            HitList& list = getHitList(hit.getOriginalLineSegment());
            list.insert(std::upper_bound(list.begin(), list.end(), hit), hit);
            any = true;
        }
    }
    return any;
}

void IntersectVisitor::apply(osg::Node& node)
{
    if (!enterNode(node)) return;
    traverse(node);
    leaveNode();
}

void IntersectVisitor::apply(osg::Group& group) { IntersectVisitor::apply(static_cast<osg::Node&>(group)); }
void IntersectVisitor::apply(osg::Switch& node) { apply(static_cast<osg::Group&>(node)); }
void IntersectVisitor::apply(osg::LOD& lod) { apply(static_cast<osg::Group&>(lod)); }
void IntersectVisitor::apply(osg::Drawable& drawable) { intersect(drawable); }

void IntersectVisitor::apply(osg::Geode& geode)
{
    if (!enterNode(geode)) return;
    for (unsigned i = 0; i < geode.getNumDrawables(); ++i)
        if (osg::Drawable* drawable = geode.getDrawable(i)) intersect(*drawable);
    leaveNode();
}

void IntersectVisitor::apply(osg::Billboard& billboard)
{
    if (!enterNode(billboard)) return;
    const IntersectState& state = *_intersectStateStack.back();
    const osg::Matrix modelView =
        intersect::orIdentity(state._model_matrix.get()) * intersect::orIdentity(state._view_matrix.get());
    const osg::Matrix viewToLocal = osg::Matrix::inverse(modelView);
    for (unsigned i = 0; i < billboard.getNumDrawables(); ++i)
    {
        osg::Matrix turned = modelView;
        billboard.computeMatrix(turned, getEyePoint(), billboard.getPosition(i));
        pushMatrix(new osg::RefMatrix(turned * viewToLocal), osg::Transform::RELATIVE_RF);
        if (osg::Drawable* drawable = billboard.getDrawable(i)) intersect(*drawable);
        popMatrix();
    }
    leaveNode();
}

void IntersectVisitor::apply(osg::Transform& transform)
{
    if (!enterNode(transform)) return;
    const osg::ref_ptr<osg::RefMatrix> own = new osg::RefMatrix;
    transform.computeLocalToWorldMatrix(*own, this);
    pushMatrix(own.get(), transform.getReferenceFrame());
    traverse(transform);
    popMatrix();
    leaveNode();
}

} // namespace osgUtil
