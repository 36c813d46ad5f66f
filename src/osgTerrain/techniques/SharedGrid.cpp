#include "SharedGrid.h"

#include "TileGeometry.h"

#include <cmath>
#include <numeric>

namespace osgTerrain
{
namespace
{
/// The grid is shared, so its skirt cannot be as deep as any one height field says. This is a share of the diagonal.
constexpr double skirtShare = 0.02;

osg::Vec3d groundAt(const Locator& locator, double x, double y)
{
    osg::Vec3d model;
    locator.convertLocalToModel({x, y, 0}, model);
    return model;
}

/// The reciprocal of a cell's length along an axis. At a pole the cell has no width, and so no slope.
float cellsPerUnit(const Locator& locator, double x, double y, double stepX, double stepY)
{
    const double length =
        (groundAt(locator, x + stepX / 2, y + stepY / 2) - groundAt(locator, x - stepX / 2, y - stepY / 2)).length();
    const bool isPole = locator.getCoordinateSystemType() == Locator::GEOCENTRIC && length < 1e-6;
    return length > 0 && !isPole ? 1 / length : 0;
}

struct GridArrays
{
    osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX);
    osg::ref_ptr<osg::Vec3Array> normals = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX);
    osg::ref_ptr<osg::Vec4Array> texCoords = new osg::Vec4Array(osg::Array::BIND_PER_VERTEX);

    void add(osg::Vec3 position, osg::Vec3 up, osg::Vec4 texCoord)
    {
        vertices->push_back(position);
        normals->push_back(up);
        texCoords->push_back(texCoord);
    }
};

GridArrays groundOf(const Locator& locator, int columns, int rows)
{
    GridArrays arrays;
    const osg::Matrixd toGrid = osg::Matrixd::inverse(gridToModel(locator));
    const double stepX = 1.0 / (columns - 1), stepY = 1.0 / (rows - 1);
    for (int j = 0; j < rows; ++j)
        for (int i = 0; i < columns; ++i)
        {
            const double x = i * stepX, y = j * stepY;
            osg::Vec3d up = osg::Matrixd::transform3x3(upAt(locator, x, y), toGrid);
            up.normalize();
            arrays.add(groundAt(locator, x, y) * toGrid, up,
                       osg::Vec4(x, y, cellsPerUnit(locator, x, y, stepX, 0), cellsPerUnit(locator, x, y, 0, stepY)));
        }
    return arrays;
}
} // namespace

osg::Vec2d extentOf(const Locator& locator)
{
    const osg::Matrixd& m = locator.getTransform();
    return {std::hypot(m(0, 0), m(0, 1), m(0, 2)), std::hypot(m(1, 0), m(1, 1), m(1, 2))};
}

// A mirrored tile gets a mirroring matrix, so that the grid's x and y always follow the local ones.
osg::Matrixd gridToModel(const Locator& locator)
{
    const osg::Matrixd& transform = locator.getTransform();
    if (locator.getCoordinateSystemType() != Locator::GEOCENTRIC)
    {
        const osg::Vec2d size = extentOf(locator);
        return osg::Matrixd::scale(1 / size.x(), 1 / size.y(), 1) * osg::Matrixd::translate(0.5, 0.5, 0) * transform;
    }
    const osg::Vec3d middle = osg::Vec3d(0.5, 0.5, 0) * transform;
    return osg::Matrixd::scale(std::copysign(1, transform(0, 0)), std::copysign(1, transform(1, 1)), transform(2, 2)) *
           osg::Matrixd::rotate(osg::PI_2 - middle.y(), osg::X_AXIS) *
           osg::Matrixd::rotate(osg::PI_2 + middle.x(), osg::Z_AXIS) *
           osg::Matrixd::translate(groundAt(locator, 0.5, 0.5));
}

osg::ref_ptr<SharedGeometry> makeSharedGrid(const Locator& locator, int columns, int rows)
{
    GridArrays arrays = groundOf(locator, columns, rows);
    VertexGrid grid{columns, rows, std::vector<VertexIndex>(arrays.vertices->size())};
    std::iota(grid.vertices.begin(), grid.vertices.end(), 0);
    std::vector<VertexIndex> triangles, heightIndices = grid.vertices;
    addSurface(grid, {}, triangles);

    const float depth = skirtShare * (arrays.vertices->back() - arrays.vertices->front()).length();
    for (const VertexIndex above : addSkirt(grid, heightIndices.size(), triangles))
    {
        const osg::Vec3 up = arrays.normals->at(above);
        arrays.add(arrays.vertices->at(above) - up * depth, up, arrays.texCoords->at(above));
        heightIndices.push_back(above);
    }

    osg::ref_ptr<SharedGeometry> shared = new SharedGeometry;
    shared->setVertexArray(arrays.vertices.get());
    shared->setNormalArray(arrays.normals.get());
    shared->setTexCoordArray(arrays.texCoords.get());
    shared->setColorArray(makeOverallWhite().get());
    shared->setDrawElements(makeTriangles(triangles, heightIndices.size()).get());
    shared->setVertexToHeightFieldMapping(heightIndices);
    return shared;
}

osg::ref_ptr<osg::Vec3Array> liftedVertices(const SharedGeometry& grid, const osg::HeightField& field, float scale)
{
    const auto* ground = dynamic_cast<const osg::Vec3Array*>(grid.getVertexArray());
    const auto* ups = dynamic_cast<const osg::Vec3Array*>(grid.getNormalArray());
    const SharedGeometry::VertexToHeightFieldMapping& indices = grid.getVertexToHeightFieldMapping();
    if (!ground || !ups || ground->size() != indices.size() || ups->size() != indices.size()) return nullptr;

    osg::ref_ptr<osg::Vec3Array> lifted = new osg::Vec3Array(ground->begin(), ground->end());
    const osg::HeightField::HeightList& heights = field.getHeightList();
    for (std::size_t vertex = 0; vertex < indices.size(); ++vertex)
        if (indices[vertex] < heights.size()) (*lifted)[vertex] += (*ups)[vertex] * (heights[indices[vertex]] * scale);
    return lifted;
}
} // namespace osgTerrain
