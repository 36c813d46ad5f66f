#include <osgUtil/IntersectionVisitor>

#include <algorithm>

namespace osgUtil
{

IntersectorGroup::IntersectorGroup() = default;

void IntersectorGroup::addIntersector(Intersector* intersector)
{
    if (intersector) _intersectors.emplace_back(intersector);
}

void IntersectorGroup::clear() { _intersectors.clear(); }

Intersector* IntersectorGroup::clone(IntersectionVisitor& iv)
{
    auto* copy = new IntersectorGroup;
    for (const auto& member : _intersectors)
        if (!member->disabled()) copy->addIntersector(member->clone(iv));
    return copy;
}

bool IntersectorGroup::enter(const osg::Node& node)
{
    std::size_t inside = 0;
    for (const auto& member : _intersectors)
    {
        if (!member->disabled() && member->enter(node))
            ++inside;
        else
            member->incrementDisabledCount();
    }
    // The visitor leaves only what was entered, so the counts have to be put back here.
    if (inside == 0) IntersectorGroup::leave();
    return inside > 0;
}

void IntersectorGroup::leave()
{
    for (const auto& member : _intersectors)
    {
        if (member->disabled())
            member->decrementDisabledCount();
        else
            member->leave();
    }
}

void IntersectorGroup::intersect(IntersectionVisitor& iv, osg::Drawable* drawable)
{
    if (disabled()) return;
    for (const auto& member : _intersectors)
        if (!member->disabled()) member->intersect(iv, drawable);
}

void IntersectorGroup::reset()
{
    Intersector::reset();
    for (const auto& member : _intersectors) member->reset();
}

bool IntersectorGroup::containsIntersections()
{
    return std::ranges::any_of(_intersectors, [](const auto& member) { return member->containsIntersections(); });
}

} // namespace osgUtil
