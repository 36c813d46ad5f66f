#include "Gauges.h"

#include <osg/Timer>

#include <algorithm>
#include <charconv>
#include <deque>

namespace osgViewer::hud
{
namespace
{

std::string inDecimals(std::optional<double> value, int decimals)
{
    if (!value) return "-";
    char digits[24];
    const auto [end, error] = std::to_chars(digits, std::end(digits), *value, std::chars_format::fixed, decimals);
    return error == std::errc() ? std::string(digits, end) : "huge";
}

/// Laying text out costs more than drawing it, so it is only done for new words.
void showWords(osgText::Text& text, std::function<std::string()> words)
{
    keepFresh(text, [&text, words = std::move(words), shown = std::string()]() mutable {
        if (std::string now = words(); now != shown) text.setText(shown = std::move(now));
    });
}

osg::Vec3Array& verticesOf(osg::Geometry& geometry) { return static_cast<osg::Vec3Array&>(*geometry.getVertexArray()); }

} // namespace

std::optional<double> Reading::value() const
{
    double found = 0;
    if (!stats) return {};
    if (kind != Newest)
        return stats->getAveragedAttribute(name, found, kind == MeanOfRate) ? std::optional(found) : std::nullopt;

    // The newest frames may still be with a draw thread or the GPU.
    const unsigned int latest = stats->getLatestFrameNumber();
    for (unsigned int age = 0; age <= std::min(latest, 5u); ++age)
        if (stats->getAttribute(latest - age, name, found)) return found;
    return {};
}

void showNumber(osgText::Text& text, Reading reading, double factor)
{
    showWords(text, [reading = std::move(reading), factor, age = osg::ElapsedTime(),
                     value = std::optional<double>()]() mutable {
        // A mean that changed in every frame could not be read.
        if (!value || reading.kind == Reading::Newest || age.elapsedTime() > 0.2)
        {
            value = reading.value();
            if (value) *value *= factor;
            age.reset();
        }
        return inDecimals(value, 2);
    });
}

void showIntervals(osg::Geometry& geometry, TimeAxis axis, const osg::Stats* stats, std::string begin, std::string end)
{
    if (!stats || !axis.viewerStats || axis.frames == 0) return;
    keepFresh(geometry, [&vertices = verticesOf(geometry), axis = std::move(axis), stats = osg::ref_ptr(stats),
                         begin = std::move(begin), end = std::move(end)] {
        const unsigned int latest = axis.viewerStats->getLatestFrameNumber();
        unsigned int frame = latest - std::min(latest, axis.frames);
        double origin = 0;
        while (frame < latest && !axis.viewerStats->getAttribute(frame, "Reference time", origin)) ++frame;

        constexpr float outOfSight = -1e5f;
        const auto xOf = [&](double time) { return axis.left + float((time - origin) * axis.unitsPerSecond); };
        const std::size_t share = vertices.size() / axis.frames;
        for (std::size_t first = 0; first < vertices.size(); first += share, ++frame)
        {
            double from = 0, to = 0;
            const bool shows = frame < latest && stats->getAttribute(frame, begin, from) &&
                               stats->getAttribute(frame, end, to) && xOf(from) < axis.right;
            // A bar keeps some width, however short its time.
            const float left = std::max(xOf(from), axis.left), least = begin == end ? 0 : 1.5f;
            const float right = std::min(std::max(xOf(to), left + least), axis.right);
            for (std::size_t i = 0; i < share; ++i)
                vertices[first + i].x() = !shows ? outOfSight : i < share / 2 ? left : right;
        }
        vertices.dirty();
    });
}

osg::ref_ptr<osg::Geometry> makeCurve(Reading reading, const osg::Stats* viewerStats, double highestValue,
                                      const osg::BoundingBox& box, const osg::Vec4& color)
{
    constexpr int points = 600;
    std::vector<osg::Vec3> flat(points, box._min);
    for (int i = 0; i < points; ++i) flat[i].x() += (box.xMax() - box.xMin()) * float(i) / (points - 1);
    osg::ref_ptr<osg::Geometry> curve = makeShape(GL_LINE_STRIP, flat, color);
    auto& line = static_cast<osg::DrawArrays&>(*curve->getPrimitiveSet(0));
    line.setCount(0);
    if (!viewerStats || !(highestValue > 0)) return curve;

    keepFresh(*curve, [&vertices = verticesOf(*curve), &line, reading = std::move(reading), highestValue, box,
                       clock = osg::ref_ptr(viewerStats), frame = 0u, heights = std::deque<float>()]() mutable {
        const unsigned int latest = clock->getLatestFrameNumber();
        const std::optional<double> value = std::exchange(frame, latest) != latest ? reading.value() : std::nullopt;
        if (!value) return;
        heights.push_back(float(std::clamp(*value / highestValue, 0.0, 1.0)) * (box.yMax() - box.yMin()));
        if (heights.size() > vertices.size()) heights.pop_front();
        for (std::size_t i = 0; i < heights.size(); ++i) vertices[i].y() = box.yMin() + heights[i];
        vertices.dirty();
        line.setCount(GLsizei(heights.size()));
        line.dirty();
    });
    return curve;
}

osg::Vec2 Table::addTo(osg::Geode& page, const Lettering& lettering, const osg::Vec3& corner) const
{
    const float margin = lettering.size() / 4;
    const osg::Vec3 down(0, -lettering.size(), 0), body = down * 1.5f;
    const unsigned int panelIndex = page.getNumChildren();
    osg::Vec3 pen = corner + osg::Vec3(margin, 0, 0) + down;

    std::string lines;
    for (const std::string& label : labels) lines += label + '\n';
    page.addDrawable(lettering.write(title, pen, white));
    page.addDrawable(lettering.write(lines, pen + body, yellow));
    pen.x() += lettering.widthOf(lines + title) + 3 * margin;

    for (const Column& column : columns)
    {
        const osg::ref_ptr<osgText::Text> numbers = lettering.write("", pen + body, white);
        showWords(*numbers, [cells = column.cells] {
            std::string words;
            for (const Reading& cell : cells) words += inDecimals(cell.value(), 0) + '\n';
            return words;
        });
        page.addDrawable(lettering.write(column.heading, pen, white));
        page.addDrawable(numbers);
        pen.x() += lettering.widthOf("00000000\n" + column.heading) + 3 * margin;
    }
    const osg::Vec2 size(pen.x() - corner.x(), (float(labels.size()) + 2) * lettering.size());
    page.insertChild(panelIndex, makePanel(corner, size.x(), size.y(), panelColor));
    return size;
}

} // namespace osgViewer::hud
