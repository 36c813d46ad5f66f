#include <osg/ProxyNode>

#include "ChildBounds.h"
#include "ChildLists.h"

namespace osg
{

ProxyNode::ProxyNode() = default;

ProxyNode::ProxyNode(const ProxyNode& other, const CopyOp& copyop)
    : Group(other, copyop), _databaseOptions(other._databaseOptions), _databasePath(other._databasePath),
      _loadingExtReference(other._loadingExtReference), _centerMode(other._centerMode),
      _userDefinedCenter(other._userDefinedCenter), _radius(other._radius)
{
    // A request in flight delivers its child to the original, so only the names are copied.
    for (unsigned int i = 0; i < other.getNumFileNames(); ++i) setFileName(i, other.getFileName(i));
}

ProxyNode::~ProxyNode() = default;

void ProxyNode::traverse(NodeVisitor& visitor)
{
    NodeVisitor::DatabaseRequestHandler* pager = visitor.getDatabaseRequestHandler();
    const bool loads = pager && _loadingExtReference != NO_AUTOMATIC_LOADING;
    // What has arrived is shown at once, or one missing file would hide the rest.
    Group::traverse(visitor);
    for (std::size_t i = _children.size(); loads && i < _filenameList.size(); ++i)
    {
        auto& [filename, request] = _filenameList[i];
        pager->requestNodeFile(_databasePath + filename, visitor.getNodePath(), 1.0f, visitor.getFrameStamp(), request,
                               getDatabaseOptions());
    }
}

bool ProxyNode::addChild(Node* child)
{
    if (!Group::addChild(child)) return false;
    nodes::grownTo(_filenameList, _children.size() - 1);
    return true;
}

bool ProxyNode::addChild(Node* child, const std::string& filename)
{
    if (!ProxyNode::addChild(child)) return false;
    _filenameList[_children.size() - 1].first = filename;
    return true;
}

bool ProxyNode::removeChildren(unsigned int pos, unsigned int count)
{
    nodes::eraseAvailable(_filenameList, pos, count);
    return Group::removeChildren(pos, count);
}

void ProxyNode::setDatabasePath(const std::string& path) { _databasePath = nodes::asFolderPrefix(path); }

void ProxyNode::expandFileNameListTo(unsigned int pos) { nodes::grownTo(_filenameList, pos); }

void ProxyNode::setFileName(unsigned int childNo, const std::string& filename)
{
    nodes::grownTo(_filenameList, childNo).first = filename;
}

const ProxyNode::vec_type& ProxyNode::getCenter() const
{
    return _centerMode == USE_BOUNDING_SPHERE_CENTER ? getBound().center() : _userDefinedCenter;
}

void ProxyNode::setCenterMode(CenterMode mode)
{
    _centerMode = mode;
    dirtyBound();
}

void ProxyNode::setCenter(const vec_type& center)
{
    _userDefinedCenter = center;
    setCenterMode(nodes::modeWithUserCenter(*this));
}

void ProxyNode::setRadius(value_type radius)
{
    _radius = radius;
    dirtyBound();
}

BoundingSphere ProxyNode::computeBound() const
{
    return nodes::boundWithUserSphere(*this, {_userDefinedCenter, _radius});
}

} // namespace osg
