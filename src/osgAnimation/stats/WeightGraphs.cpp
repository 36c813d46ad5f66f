#include "WeightGraphs.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace osgAnimation
{
namespace
{
namespace hud = osgViewer::hud;
using History = osg::ref_ptr<const WeightHistory>;

constexpr std::size_t mostRows = 16;
constexpr float margin = 10, rowHeight = 48, letterSize = 20, graphStart = 500;

std::string withTwoDecimals(double value)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(2) << value;
    return text.str();
}

osg::Vec4 colorOfRow(std::size_t row)
{
    const osg::Vec4 colors[] = {{1, 1, 0.3f, 1}, {0.4f, 1, 0.4f, 1}, {0.4f, 0.9f, 1, 1}, {1, 0.6f, 0.9f, 1}};
    return colors[row % std::size(colors)];
}

template<class Words> osg::ref_ptr<osgText::Text> freshLabel(osg::ref_ptr<osgText::Text> label, Words words)
{
    hud::keepFresh(*label, [text = label.get(), words] { text->setText(words(), osgText::String::ENCODING_UTF8); });
    return label;
}

osg::ref_ptr<osg::Geometry> makeCurve(const History& history, std::size_t row, const osg::Vec3& origin, float width)
{
    osg::ref_ptr<osg::Geometry> curve = hud::makeShape(GL_LINE_STRIP, {}, colorOfRow(row));
    hud::keepFresh(*curve, [=, shape = curve.get()] {
        const WeightHistory::Page page = history->page();
        auto& points = *static_cast<osg::Vec3Array*>(shape->getVertexArray());
        points.clear();
        for (std::size_t i = 0; row < page.rows.size() && i < WeightHistory::length; ++i)
            points.push_back(origin +
                             osg::Vec3(width * float(i) / WeightHistory::length,
                                       std::clamp(page.rows[row].weights[i], 0.0f, 1.0f) * (rowHeight - margin), 0));
        static_cast<osg::DrawArrays*>(shape->getPrimitiveSet(0))->setCount(GLsizei(points.size()));
    });
    return curve;
}

osg::ref_ptr<osg::Geometry> makeBackground(const History& history, const osg::Vec3& corner, float width)
{
    osg::ref_ptr<osg::Geometry> panel = hud::makePanel(corner, width, rowHeight, hud::panelColor);
    hud::keepFresh(*panel, [=, &corners = *static_cast<osg::Vec3Array*>(panel->getVertexArray())] {
        const float height = rowHeight * float(1 + std::min(history->page().rows.size(), mostRows));
        corners[1].y() = corners[3].y() = corner.y() - height;
    });
    return panel;
}
} // namespace

void WeightHistory::sample(const std::vector<osg::ref_ptr<Timeline>>& timelines)
{
    const std::lock_guard lock(_mutex);
    _page.times.clear();
    for (Row& row : _page.rows)
    {
        row.weights.pop_front();
        row.weights.push_back(0);
    }
    for (const osg::ref_ptr<Timeline>& timeline : timelines)
    {
        StatsActionVisitor recorder(new osg::Stats("weights", 1), timeline->getCurrentFrame());
        timeline->accept(recorder);
        _page.times.push_back(timeline->getCurrentTime());
        for (const std::string& name : recorder.getChannels())
        {
            auto row = std::ranges::find(_page.rows, name, &Row::name);
            if (row == _page.rows.end()) row = _page.rows.insert(row, {name, std::deque<float>(length)});
            double weight = 0;
            recorder.getStats()->getAttribute(timeline->getCurrentFrame(), name, weight);
            row->weights.back() = float(weight);
        }
    }
    std::erase_if(_page.rows, [](const Row& row) { return std::ranges::count(row.weights, 0.0f) == length; });
}

WeightHistory::Page WeightHistory::page() const
{
    const std::lock_guard lock(_mutex);
    return _page;
}

osg::ref_ptr<osg::Group> makeWeightGraphs(const WeightHistory& weights, const osg::Vec2& pageSize)
{
    const History history = &weights;
    const hud::Lettering lettering("fonts/arial.ttf", letterSize);
    const osg::Vec3 corner(margin, pageSize.y() - margin, 0);
    const auto startOfLine = [&](std::size_t line) {
        return corner + osg::Vec3(margin, margin - rowHeight * float(line + 1), 0);
    };

    osg::ref_ptr<osg::Group> graphs = new osg::Group;
    graphs->addChild(makeBackground(history, corner, pageSize.x() - 2 * margin));
    graphs->addChild(freshLabel(lettering.write("", startOfLine(0), hud::white), [history] {
        std::string words = "Time:";
        for (const double time : history->page().times) words += "  " + withTwoDecimals(time);
        return words;
    }));
    for (std::size_t row = 0; row < mostRows; ++row)
    {
        graphs->addChild(freshLabel(lettering.write("", startOfLine(row + 1), colorOfRow(row)), [history, row] {
            const WeightHistory::Page page = history->page();
            if (row >= page.rows.size()) return std::string();
            return page.rows[row].name + "  " + withTwoDecimals(page.rows[row].weights.back());
        }));
        graphs->addChild(makeCurve(history, row, startOfLine(row + 1) + osg::Vec3(graphStart, 0, 0),
                                   pageSize.x() - graphStart - 4 * margin));
    }
    return graphs;
}
} // namespace osgAnimation
