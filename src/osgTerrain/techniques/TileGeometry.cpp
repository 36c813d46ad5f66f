#include "TileGeometry.h"

#include "LayerTextures.h"
#include "osgTerrain/layers/LayerData.h"

#include <osgTerrain/Terrain>

namespace osgTerrain
{
namespace
{
/// The points of a grid, and of one more ring round it.
class SurfacePoints
{
public:
    struct Point
    {
        osg::Vec3 position;
        float height = 0;
        bool exists = false;
    };

    SurfacePoints(const TileHeights& heights, const Locator& locator, float verticalScale, const osg::Vec3d& center)
        : _stride(heights.columns() + 2)
    {
        _points.reserve(_stride * (heights.rows() + 2));
        for (int j = -1; j <= heights.rows(); ++j)
            for (int i = -1; i <= heights.columns(); ++i)
            {
                Point& point = _points.emplace_back();
                const std::optional<float> height = heights.at(i, j);
                if (!height) continue;
                osg::Vec3d model;
                point.exists =
                    locator.convertLocalToModel({heights.localX(i), heights.localY(j), *height * verticalScale}, model);
                point.position = model - center;
                point.height = *height;
            }
    }

    const Point& at(int i, int j) const { return _points[(j + 1) * _stride + i + 1]; }

    /// From the slopes between the points on either side. Zero for a point that stands alone on an axis.
    osg::Vec3 normalAt(int i, int j) const
    {
        const auto beside = [&](int x, int y) {
            return (at(i + x, j + y).exists ? at(i + x, j + y) : at(i, j)).position;
        };
        const osg::Vec3d across = beside(1, 0) - beside(-1, 0), along = beside(0, 1) - beside(0, -1);
        osg::Vec3d normal = across ^ along;
        normal.normalize();
        return normal;
    }

private:
    std::size_t _stride;
    std::vector<Point> _points;
};

struct TileMesh
{
    osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    osg::ref_ptr<osg::Vec3Array> normals = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX);
    /// For each vertex: the local x and y, and the height before the vertical scale.
    std::vector<osg::Vec3d> locals;
    std::vector<VertexIndex> triangles;

    void reserve(std::size_t count)
    {
        vertices->reserve(count);
        normals->reserve(count);
        locals.reserve(count);
    }

    void add(osg::Vec3 position, osg::Vec3 normal, osg::Vec3d local)
    {
        vertices->push_back(position);
        normals->push_back(normal);
        locals.push_back(local);
    }
};

VertexGrid addSurfaceVertices(TileMesh& mesh, const SurfacePoints& points, const TileHeights& heights,
                              const Locator& locator)
{
    VertexGrid grid{heights.columns(), heights.rows(), {}};
    grid.vertices.reserve(std::size_t(grid.columns) * grid.rows);
    mesh.reserve(std::size_t(grid.columns + 2) * (grid.rows + 2));
    const float facing = locator.orientationOpenGL() ? 1 : -1;
    for (int j = 0; j < grid.rows; ++j)
        for (int i = 0; i < grid.columns; ++i)
        {
            const SurfacePoints::Point& point = points.at(i, j);
            grid.vertices.push_back(point.exists ? static_cast<VertexIndex>(mesh.locals.size()) : noVertex);
            if (!point.exists) continue;
            const osg::Vec3d local(heights.localX(i), heights.localY(j), point.height);
            const osg::Vec3 normal = points.normalAt(i, j) * facing;
            mesh.add(point.position, normal.length2() > 0 ? normal : osg::Vec3(upAt(locator, local[0], local[1])),
                     local);
        }
    return grid;
}

/// The skirt is lit and coloured like the edge that it hangs from, which is what hides a crack.
void hangSkirt(TileMesh& mesh, const VertexGrid& grid, const Locator& locator, float depth)
{
    for (const VertexIndex above : addSkirt(grid, mesh.locals.size(), mesh.triangles))
    {
        const osg::Vec3d local = mesh.locals[above];
        mesh.add(mesh.vertices->at(above) - upAt(locator, local.x(), local.y()) * depth, mesh.normals->at(above),
                 local);
    }
}

osg::ref_ptr<osg::Array> makeTexCoords(const TileMesh& mesh, const ColorLayer& layer, const Locator& master)
{
    const osg::ref_ptr<osg::Vec2Array> coords = new osg::Vec2Array(osg::Array::BIND_PER_VERTEX);
    coords->reserve(mesh.locals.size());
    for (const osg::Vec3d& local : mesh.locals) coords->push_back(layer.texCoordAt(master, local));
    return coords;
}
} // namespace

osg::Vec3d upAt(const Locator& locator, double x, double y)
{
    osg::Vec3d ground, above;
    locator.convertLocalToModel({x, y, 0}, ground);
    locator.convertLocalToModel({x, y, 1}, above);
    osg::Vec3d up = above - ground;
    up.normalize();
    return up;
}

osg::ref_ptr<osg::DrawElements> makeTriangles(std::span<const VertexIndex> triangles, std::size_t vertexCount)
{
    // The last short is the index that restarts a primitive on ES.
    if (vertexCount <= 0xFFFF) return new osg::DrawElementsUShort(GL_TRIANGLES, triangles.begin(), triangles.end());
    return new osg::DrawElementsUInt(GL_TRIANGLES, triangles.begin(), triangles.end());
}

osg::ref_ptr<osg::Array> makeOverallWhite()
{
    const osg::ref_ptr<osg::Vec4Array> white = new osg::Vec4Array(osg::Array::BIND_OVERALL);
    white->push_back({1, 1, 1, 1});
    return white;
}

osg::ref_ptr<osg::Geometry> makeTileGeometry(TerrainTile& tile, const TileHeights& heights, const Locator& master,
                                             const osg::Vec3d& center)
{
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    if (heights.columns() < 2 || heights.rows() < 2) return geometry;

    TileMesh mesh;
    const SurfacePoints points(heights, master, tile.getTerrain() ? tile.getTerrain()->getVerticalScale() : 1, center);
    const VertexGrid grid = addSurfaceVertices(mesh, points, heights, master);
    addSurface(grid, mesh.normals->asVector(), mesh.triangles);
    if (const osg::HeightField* field = heightFieldOf(tile.getElevationLayer()); field && field->getSkirtHeight() != 0)
        hangSkirt(mesh, grid, master, field->getSkirtHeight());
    if (!master.orientationOpenGL()) reverseWinding(mesh.triangles);

    geometry->setVertexArray(mesh.vertices.get());
    geometry->setNormalArray(mesh.normals.get());
    geometry->setColorArray(makeOverallWhite().get());
    for (const ColorLayer& layer : colorLayersOf(tile))
        geometry->setTexCoordArray(layer.unit, makeTexCoords(mesh, layer, master).get());
    geometry->addPrimitiveSet(makeTriangles(mesh.triangles, mesh.locals.size()).get());
    return geometry;
}
} // namespace osgTerrain
