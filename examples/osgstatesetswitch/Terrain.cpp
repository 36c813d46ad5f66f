#include "Terrain.h"

#include "Mesh.h"
#include "Noise.h"

#include <algorithm>
#include <cmath>

namespace island
{
namespace
{
constexpr float horizon = 8000;

struct Hill
{
    float x, y, width, depth, height;
};

/// A shelf, a range at the back, and a headland on each side of the bay.
constexpr Hill hills[] = {{0, 20, 300, 290, 22},   {-50, 190, 120, 85, 72}, {95, 170, 85, 70, 44},
                          {-135, 60, 55, 80, 38},  {135, 50, 55, 70, 25},   {118, -62, 27, 40, 21},
                          {-128, -38, 24, 30, 13}, {0, 70, 90, 45, 7}};

float heightAt(float x, float y)
{
    // Bending the plane makes the round hills irregular.
    const float u = x + 44 * (noise(x / 60, y / 60, 3) - 0.5f), v = y + 44 * (noise(x / 60 + 40, y / 60, 3) - 0.5f);
    float height = -24;
    for (const Hill& hill : hills)
        height +=
            hill.height * std::exp(-osg::square((u - hill.x) / hill.width) - osg::square((v - hill.y) / hill.depth));

    const float wildness = 1 - std::exp(-osg::square(osg::square(x / 95) + osg::square((y - 20) / 95)));
    const float ridges = 1 - std::abs(2 * noise(x / 70 + 11, y / 70, 5) - 1);
    height += (ridges - 0.72f) * (1.5f + wildness * std::clamp(9 + height * 0.55f, 0.0f, 38.0f));
    // Away from the beach the land rises from the sea in cliffs.
    const float cliff = std::clamp(height / 2.5f, 0.0f, 1.0f);
    return height + wildness * cliff * (1 + 8 * noise(x / 14, y / 14, 3));
}

osg::ref_ptr<osg::Geometry> makeTile(float left, float bottom, float size)
{
    // A border of one more point on each side gives the normals at the edges.
    constexpr int cells = 48, stride = cells + 3;
    std::vector<osg::Vec3> points;
    for (int row = -1; row <= cells + 1; ++row)
        for (int column = -1; column <= cells + 1; ++column)
            points.push_back(groundAt(left + size * column / cells, bottom + size * row / cells));

    Mesh mesh;
    for (int row = 1; row <= cells + 1; ++row)
        for (int i = row * stride + 1; i <= row * stride + cells + 1; ++i)
            mesh.addVertex(points[i], (points[i + 1] - points[i - 1]) ^ (points[i + stride] - points[i - stride]));
    mesh.joinGrid(cells + 1, cells + 1);
    return mesh.finish();
}
} // namespace

osg::Vec3 groundAt(float x, float y) { return {x, y, heightAt(x, y)}; }

float slopeAt(float x, float y)
{
    return std::hypot(heightAt(x + 1, y) - heightAt(x - 1, y), heightAt(x, y + 1) - heightAt(x, y - 1)) / 2;
}

std::vector<osg::ref_ptr<osg::Geometry>> makeTerrainTiles()
{
    constexpr int count = 8;
    constexpr float size = 2 * terrainReach / count;
    std::vector<osg::ref_ptr<osg::Geometry>> tiles;
    for (int row = 0; row < count; ++row)
        for (int column = 0; column < count; ++column)
            tiles.push_back(makeTile(column * size - terrainReach, row * size - terrainReach, size));
    return tiles;
}

osg::ref_ptr<osg::Geometry> makeSea()
{
    // The grid is fine round the island, where the swell shows, and coarse beyond.
    constexpr int half = 64;
    const auto spread = [](int i) { return 260.0f * i / half + horizon * std::pow(float(i) / half, 15.0f); };
    Mesh mesh;
    for (int row = -half; row <= half; ++row)
        for (int column = -half; column <= half; ++column)
            mesh.addVertex({spread(column), spread(row), 0}, osg::Z_AXIS);
    mesh.joinGrid(2 * half + 1, 2 * half + 1);
    return mesh.finish();
}

osg::ref_ptr<osg::Geometry> makeSky()
{
    Mesh mesh;
    mesh.addLump({}, {horizon, horizon, horizon}, 0);
    return mesh.finish();
}

} // namespace island
