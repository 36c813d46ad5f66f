#include "Sim.h"

#include <osgSim/ScalarBar>
#include <osgSim/SphereSegment>

namespace wrappers
{
namespace
{
void transferColorScale(Transfer& io, osgSim::ScalarBar& bar)
{
    const osgSim::ScalarsToColors* scale = bar.getScalarsToColors();
    const auto* range = dynamic_cast<const osgSim::ColorRange*>(scale);
    const std::vector<osg::Vec4> stored = range ? range->getColors() : std::vector<osg::Vec4>();

    io.open();
    const osg::Vec2f ends =
        io.keyword("Range").last(scale ? osg::Vec2f(scale->getMin(), scale->getMax()) : osg::Vec2f());
    std::vector<osg::Vec4> colors;
    const bool isRange = io.keyword("Colors").value(range != nullptr);
    if (isRange)
        for (const unsigned int i : io.block(stored.size())) colors.push_back(io.last(io.at(stored, i)));
    else
        io.last(0u);
    io.close();

    if (!io.apply()) return;
    bar.setScalarsToColors(isRange ? new osgSim::ColorRange(ends[0], ends[1], colors)
                                   : new osgSim::ScalarsToColors(ends[0], ends[1]));
}

void transferPrinter(Transfer& io, osgSim::ScalarBar& bar)
{
    io.open();
    const osg::ref_ptr<osg::Object> read = io.object(dynamic_cast<const osg::Object*>(bar.getScalarPrinter()));
    io.close();
    if (auto* printer = dynamic_cast<osgSim::ScalarBar::ScalarPrinter*>(read.get())) bar.setScalarPrinter(printer);
}

void transferLettering(Transfer& io, osgSim::ScalarBar& bar)
{
    osgSim::ScalarBar::TextProperties text = bar.getTextProperties();
    io.open();
    text._fontFile = bareWords(io.keyword("Font"), text._fontFile, "Resolution");
    io.endLine();
    text._fontResolution.first = io.keyword("Resolution").value(text._fontResolution.first);
    text._fontResolution.second = io.last(text._fontResolution.second);
    text._characterSize = io.keyword("CharacterSize").last(text._characterSize);
    text._color = io.keyword("Color").last(text._color);
    io.close();
    if (io.apply()) bar.setTextProperties(text);
}

void checkBar(osgDB::InputStream& is, osg::Object& object)
{
    const auto& bar = as<osgSim::ScalarBar>(object);
    requireAtMost(is, "a scalar bar's number of colours", bar.getNumColors(), bar.MAX_COLORS);
    requireAtMost(is, "a scalar bar's number of labels", bar.getNumLabels(), bar.MAX_LABELS);
}

void transferArea(Transfer& io, osgSim::SphereSegment& segment)
{
    osg::Vec4f area;
    segment.getArea(area[0], area[1], area[2], area[3]);
    area = io.last(area);
    if (io.apply()) segment.setArea(area[0], area[1], area[2], area[3]);
}

void checkSegment(osgDB::InputStream& is, osg::Object& object)
{
    const auto& segment = as<osgSim::SphereSegment>(object);
    requireAtMost(is, "a sphere segment's density", segment.getDensity(), segment.MAX_DENSITY);
}
} // namespace

void describeSimMarkers(Library& library)
{
    SIM_CLASS(ScalarBar, "Node Geode")
    {
        VALUE(int, NumColors);
        VALUE(int, NumLabels);
        table.custom(
            "ScalarsToColors", [](const C& bar) { return bar.getScalarsToColors() != nullptr; },
            [](Transfer& io, C& bar) { transferColorScale(io, bar); });
        VALUE(std::string, Title);
        VALUE(osg::Vec3f, Position);
        VALUE(float, Width);
        VALUE(float, AspectRatio);
        ENUM(Orientation, "HORIZONTAL VERTICAL");
        table.custom(
            "ScalarPrinter",
            [](const C& bar) { return dynamic_cast<const osg::Object*>(bar.getScalarPrinter()) != nullptr; },
            [](Transfer& io, C& bar) { transferPrinter(io, bar); });
        table.custom("TextProperties", [](Transfer& io, C& bar) { transferLettering(io, bar); });
        table.whenRead(checkBar);
    }
    SIM_CLASS(SphereSegment, "Node Geode")
    {
        VALUE(osg::Vec3f, Centre);
        VALUE(float, Radius);
        table.custom("Area", [](Transfer& io, C& segment) { transferArea(io, segment); });
        VALUE(int, Density);
        VALUE(int, DrawMask);
        VALUE(osg::Vec4f, SurfaceColor);
        VALUE(osg::Vec4f, SpokeColor);
        VALUE(osg::Vec4f, EdgeLineColor);
        VALUE(osg::Vec4f, SideColor);
        table.whenRead(checkSegment);
    }
}
} // namespace wrappers
