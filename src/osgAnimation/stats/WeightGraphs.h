#pragma once

#include "osgViewer/handlers/hud/Hud.h"

#include <osgAnimation/Timeline>

#include <deque>
#include <mutex>

namespace osgAnimation
{
/// The weights of the actions that have been active lately in some timelines.
class WeightHistory : public osg::Referenced
{
public:
    static constexpr std::size_t length = 250;

    struct Row
    {
        std::string name;
        std::deque<float> weights; ///< the newest last
    };

    struct Page
    {
        std::vector<double> times;
        std::vector<Row> rows;
    };

    /// Adds the present weights. An action that has been idle for the whole length loses its row.
    void sample(const std::vector<osg::ref_ptr<Timeline>>& timelines);

    /// Any thread may ask.
    Page page() const;

private:
    mutable std::mutex _mutex;
    Page _page;
};

/// A panel that shows the history as it is at each cull, below the top left corner of a page of this size.
osg::ref_ptr<osg::Group> makeWeightGraphs(const WeightHistory& history, const osg::Vec2& pageSize);
} // namespace osgAnimation
