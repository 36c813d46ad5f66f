#include <osg/LOD>

#include "ChildBounds.h"
#include "ChildLists.h"
#include <osg/CullStack>

namespace osg
{

LOD::LOD() = default;

LOD::LOD(const LOD& other, const CopyOp& copyop)
    : Group(other, copyop), _centerMode(other._centerMode), _rangeMode(other._rangeMode), _rangeList(other._rangeList),
      _userDefinedCenter(other._userDefinedCenter), _radius(other._radius)
{}

LOD::~LOD() = default;

float LOD::computeRequiredRange(NodeVisitor& visitor) const
{
    if (_rangeMode == DISTANCE_FROM_EYE_POINT) return visitor.getDistanceToViewPoint(getCenter(), true);

    const CullStack* view = visitor.asCullStack();
    if (view && view->getLODScale() > 0) return view->clampedPixelSize(getBound()) / view->getLODScale();

    // A visitor with no screen gets the most detailed level.
    float largest = 0;
    for (const MinMaxPair& range : _rangeList) largest = std::max(largest, range.first);
    return largest;
}

void LOD::traverse(NodeVisitor& visitor)
{
    if (visitor.getTraversalMode() == NodeVisitor::TRAVERSE_ALL_CHILDREN) return Group::traverse(visitor);
    if (visitor.getTraversalMode() != NodeVisitor::TRAVERSE_ACTIVE_CHILDREN) return;

    const float range = computeRequiredRange(visitor);
    for (unsigned int i = 0; i < std::min(_children.size(), _rangeList.size()); ++i)
        if (range >= getMinRange(i) && range < getMaxRange(i)) _children[i]->accept(visitor);
}

bool LOD::addChild(Node* child)
{
    if (!Group::addChild(child)) return false;
    const float limit = _rangeList.empty() ? 0 : _rangeList.back().second;
    nodes::grownTo(_rangeList, _children.size() - 1, {limit, limit});
    return true;
}

bool LOD::addChild(Node* child, float min, float max)
{
    if (!Group::addChild(child)) return false;
    setRange(static_cast<unsigned int>(_children.size() - 1), min, max);
    return true;
}

bool LOD::removeChildren(unsigned int pos, unsigned int count)
{
    nodes::eraseAvailable(_rangeList, pos, count);
    return Group::removeChildren(pos, count);
}

void LOD::setRange(unsigned int childNo, float min, float max)
{
    nodes::grownTo(_rangeList, childNo, {min, min}) = {min, max};
    noteEdit();
}

void LOD::setRangeList(const RangeList& ranges)
{
    _rangeList = ranges;
    noteEdit();
}

void LOD::setRangeMode(RangeMode mode)
{
    _rangeMode = mode;
    noteEdit();
}

void LOD::setCenterMode(CenterMode mode)
{
    _centerMode = mode;
    dirtyBound();
}

void LOD::setCenter(const vec_type& center)
{
    _userDefinedCenter = center;
    setCenterMode(nodes::modeWithUserCenter(*this));
}

void LOD::setRadius(value_type radius)
{
    _radius = radius;
    dirtyBound();
}

BoundingSphere LOD::computeBound() const { return nodes::boundWithUserSphere(*this, {_userDefinedCenter, _radius}); }

} // namespace osg
