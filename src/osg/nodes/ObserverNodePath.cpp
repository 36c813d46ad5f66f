#include <osg/ObserverNodePath>

#include <algorithm>
#include <mutex>
#include <osg/Group>

namespace osg
{

ObserverNodePath::ObserverNodePath() = default;
ObserverNodePath::ObserverNodePath(const ObserverNodePath& other) : _nodePath(other.snapshot()) {}
ObserverNodePath::ObserverNodePath(const NodePath& nodePath) { setNodePath(nodePath); }
ObserverNodePath::~ObserverNodePath() = default;

ObserverNodePath& ObserverNodePath::operator=(const ObserverNodePath& other)
{
    if (this != &other) replace(other.snapshot());
    return *this;
}

// Only these three take the lock, and never two locks at once.
ObserverNodePath::ObsNodePath ObserverNodePath::snapshot() const
{
    const std::lock_guard lock(_mutex);
    return _nodePath;
}

void ObserverNodePath::replace(ObsNodePath nodePath)
{
    const std::lock_guard lock(_mutex);
    _nodePath.swap(nodePath);
}

bool ObserverNodePath::empty() const
{
    const std::lock_guard lock(_mutex);
    return _nodePath.empty();
}

void ObserverNodePath::setNodePathTo(Node* node)
{
    NodePath upwards;
    for (; node; node = node->getNumParents() > 0 ? node->getParent(0) : nullptr) upwards.push_back(node);
    replace(ObsNodePath(upwards.rbegin(), upwards.rend()));
}

void ObserverNodePath::setNodePath(const RefNodePath& nodePath)
{
    replace(ObsNodePath(nodePath.begin(), nodePath.end()));
}
void ObserverNodePath::setNodePath(const NodePath& nodePath) { replace(ObsNodePath(nodePath.begin(), nodePath.end())); }
void ObserverNodePath::clearNodePath() { replace({}); }

bool ObserverNodePath::getRefNodePath(RefNodePath& nodePath) const
{
    const ObsNodePath observed = snapshot();
    nodePath.resize(observed.size());
    for (std::size_t i = 0; i < observed.size(); ++i)
    {
        if (observed[i].lock(nodePath[i])) continue;
        nodePath.clear();
        return false;
    }
    return true;
}

bool ObserverNodePath::getNodePath(NodePath& nodePath) const
{
    // No reference is taken, since letting it go would delete a node that has no owner yet.
    nodePath.clear();
    for (const observer_ptr<Node>& node : snapshot()) nodePath.push_back(node.get());

    const bool whole = std::ranges::count(nodePath, nullptr) == 0;
    if (!whole) nodePath.clear();
    return whole;
}

} // namespace osg
