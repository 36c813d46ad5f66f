#include "Placement.h"

#include <osgManipulator/Dragger>

#include <algorithm>

namespace osgManipulator
{
void computeNodePathToRoot(osg::Node& node, osg::NodePath& path)
{
    path.clear();
    for (osg::Node* step = &node; step; step = step->getNumParents() > 0 ? step->getParent(0) : nullptr)
        path.push_back(step);
    std::ranges::reverse(path);
}

osg::Matrix worldMatrixOf(osg::Node& node)
{
    osg::NodePath path;
    computeNodePathToRoot(node, path);
    return osg::computeLocalToWorld(path);
}

double scaleBetween(double from, double to, double center, double least)
{
    return std::max(least, from != center ? (to - center) / (from - center) : 1);
}
} // namespace osgManipulator
