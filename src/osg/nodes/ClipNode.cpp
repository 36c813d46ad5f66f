#include <osg/ClipNode>

#include <algorithm>
#include <osg/Polytope>

namespace osg
{

ClipNode::ClipNode() { getOrCreateStateSet(); }

ClipNode::ClipNode(const ClipNode& other, const CopyOp& copyop)
    : Group(other, copyop), _value(other._value), _referenceFrame(other._referenceFrame)
{
    for (const ref_ptr<ClipPlane>& plane : other._planes)
        if (auto* copy = dynamic_cast<ClipPlane*>(copyop(plane.get()))) _planes.emplace_back(copy);
}

ClipNode::~ClipNode() = default;

void ClipNode::createClipBox(const BoundingBox& box, unsigned int firstPlaneNumber)
{
    while (!_planes.empty()) removeClipPlane(getNumClipPlanes() - 1);

    Polytope faces;
    faces.setToBoundingBox(box);
    for (const Plane& face : faces.getPlaneList()) addClipPlane(new ClipPlane(firstPlaneNumber++, face));
}

bool ClipNode::addClipPlane(ClipPlane* plane)
{
    if (!plane || std::ranges::count(_planes, plane, &ref_ptr<ClipPlane>::get)) return false;
    _planes.emplace_back(plane);
    getOrCreateStateSet()->setAssociatedModes(plane, _value);
    return true;
}

bool ClipNode::removeClipPlane(ClipPlane* plane)
{
    const auto found = std::ranges::find(_planes, plane, &ref_ptr<ClipPlane>::get);
    return removeClipPlane(static_cast<unsigned int>(found - _planes.begin()));
}

bool ClipNode::removeClipPlane(unsigned int pos)
{
    if (pos >= _planes.size()) return false;
    if (_stateset) _stateset->removeAssociatedModes(getClipPlane(pos));
    _planes.erase(_planes.begin() + pos);
    return true;
}

void ClipNode::setStateSetModes(StateSet& stateset, StateAttribute::GLModeValue value) const
{
    for (const ref_ptr<ClipPlane>& plane : _planes) stateset.setAssociatedModes(plane.get(), value);
}

void ClipNode::setLocalStateSetModes(StateAttribute::GLModeValue value)
{
    _value = value;
    setStateSetModes(*getOrCreateStateSet(), value);
}

} // namespace osg
