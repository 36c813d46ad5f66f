#include "Polylines.h"

#include <map>
#include <set>

namespace osgUtil::intersect
{
namespace
{

using Neighbours = std::map<osg::Vec4d, std::set<osg::Vec4d>>;

/// Uses up the pieces that it passes.
std::vector<osg::Vec4d> followFrom(const osg::Vec4d& start, Neighbours& neighbours)
{
    std::vector<osg::Vec4d> line{start};
    for (auto* ways = &neighbours[start]; !ways->empty();)
    {
        const osg::Vec4d next = ways->extract(ways->begin()).value();
        ways = &neighbours[next];
        ways->erase(line.back());
        line.push_back(next);
    }
    return line;
}

} // namespace

std::vector<std::vector<osg::Vec4d>> joinPieces(const std::vector<Piece>& pieces)
{
    Neighbours neighbours;
    for (const auto& [from, to] : pieces)
    {
        if (from == to || !from.valid() || !to.valid()) continue;
        neighbours[from].insert(to);
        neighbours[to].insert(from);
    }

    // Open lines go first, from an end, so that none is started in its middle. What is left is loops.
    std::vector<std::vector<osg::Vec4d>> lines;
    for (const auto& [point, ways] : neighbours)
        if (ways.size() % 2 == 1) lines.push_back(followFrom(point, neighbours));
    for (const auto& [point, ways] : neighbours)
        if (!ways.empty()) lines.push_back(followFrom(point, neighbours));
    return lines;
}

} // namespace osgUtil::intersect
