#include "StatsTables.h"

#include "osgViewer/stats/Counts.h"

#include <osgViewer/View>

namespace osgViewer::hud
{
namespace
{

struct TableRow
{
    const char* label;
    const char* attribute;
};

std::string headingFor(const osg::Object& object, std::size_t index)
{
    return object.getName().empty() ? '#' + std::to_string(index) : object.getName();
}

Table tableByCamera(const char* title, std::initializer_list<TableRow> rows, const ViewerBase::Cameras& cameras)
{
    Table table{title, {}, {}};
    for (const TableRow& row : rows) table.labels.emplace_back(row.label);
    for (const osg::Camera* camera : cameras)
    {
        Table::Column column{headingFor(*camera, table.columns.size()), {}};
        for (const TableRow& row : rows) column.cells.push_back({camera->getStats(), row.attribute});
        table.columns.push_back(std::move(column));
    }
    return table;
}

} // namespace

Table cameraTable(const ViewerBase::Cameras& cameras)
{
    return tableByCamera("Camera",
                         {{"Lights", "Visible number of lights"},
                          {"Bins", "Visible number of render bins"},
                          {"State graphs", "Number of StateGraphs"},
                          {"Impostors", "Visible number of impostors"},
                          {"Drawables", "Visible number of drawables"},
                          {"Sorted drawables", "Number of ordered leaves"},
                          {"Fast drawables", "Visible number of fast drawables"},
                          {"Vertices", "Visible vertex count"},
                          {"Primitive sets", "Visible number of PrimitiveSets"},
                          {"Points", "Visible number of GL_POINTS"},
                          {"Lines", "Visible number of GL_LINES"},
                          {"Line strips", "Visible number of GL_LINE_STRIP"},
                          {"Line loops", "Visible number of GL_LINE_LOOP"},
                          {"Triangles", "Visible number of GL_TRIANGLES"},
                          {"Triangle strips", "Visible number of GL_TRIANGLE_STRIP"},
                          {"Triangle fans", "Visible number of GL_TRIANGLE_FAN"},
                          {"Quads", "Visible number of GL_QUADS"},
                          {"Quad strips", "Visible number of GL_QUAD_STRIP"},
                          {"Polygons", "Visible number of GL_POLYGON"}},
                         cameras);
}

Table compositionTable(const ViewerBase::Cameras& cameras)
{
    return tableByCamera("Composition",
                         {{"Programs made", "Composed programs made"},
                          {"Programs kept", "Composed programs kept"},
                          {"Shaders made", "Composed shaders made"},
                          {"New programs / frame", "Composed programs made in frame"},
                          {"Cache hits / frame", "Composed cache hits in frame"},
                          {"Switches / frame", "Composed program switches in frame"}},
                         cameras);
}

Table sceneTable(const ViewerBase::Views& views)
{
    Table table{
        "View",
        {"StateSet", "Group", "Transform", "LOD", "Switch", "Geode", "Drawable", "Geometry", "Vertices", "Primitives"},
        {}};
    for (const View* view : views)
    {
        Table::Column unique{headingFor(*view, table.columns.size() / 2) + " unique", {}}, instances{"instances", {}};
        for (const std::string& kind : table.labels)
        {
            unique.cells.push_back({view->getStats(), uniqueCountName(kind)});
            instances.cells.push_back({view->getStats(), instanceCountName(kind)});
        }
        table.columns.insert(table.columns.end(), {unique, instances});
    }
    return table;
}

} // namespace osgViewer::hud
