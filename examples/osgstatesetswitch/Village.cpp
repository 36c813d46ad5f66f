#include "Village.h"

#include "Mesh.h"
#include "Noise.h"
#include "Terrain.h"

#include <algorithm>

namespace island
{
namespace
{
const osg::Vec3 whitewash(0.86f, 0.82f, 0.74f), stone(0.40f, 0.34f, 0.27f), terracotta(0.52f, 0.15f, 0.06f),
    signalRed(0.62f, 0.04f, 0.03f), timber(0.30f, 0.20f, 0.12f), iron(0.03f, 0.04f, 0.05f);

/// The ridge runs along x. All four sides slope, and a square roof comes to a point.
void addRoof(Mesh& mesh, const osg::Vec3& house, float rise)
{
    const float x = house.x() / 2 + 0.5f, y = house.y() / 2 + 0.5f, z = house.z(), ridge = x - y;
    const osg::Vec3 west(-ridge, 0, z + rise), east(ridge, 0, z + rise);
    mesh.addFace({{{-x, -y, z}, {x, -y, z}, east, west}}, Pattern::Tiles);
    mesh.addFace({{{x, y, z}, {-x, y, z}, west, east}}, Pattern::Tiles);
    mesh.addFace({{{x, -y, z}, {x, y, z}, east, east}}, Pattern::Tiles);
    mesh.addFace({{{-x, y, z}, {-x, -y, z}, west, west}}, Pattern::Tiles);
}

void addHouse(Mesh& mesh, const osg::Vec3& size, const osg::Vec3& paint, const osg::Vec3& roof, float rise)
{
    // The footing is deep enough for any slope.
    mesh.color = stone;
    mesh.addBox({0, 0, -6}, {size.x() + 0.3f, size.y() + 0.3f, 6});
    mesh.color = paint;
    mesh.addBox({}, size, Pattern::Windows);
    mesh.addBox({size.x() / 4, 0.8f, size.z()}, {0.7f, 0.7f, 2.3f});
    mesh.color = roof;
    addRoof(mesh, size, rise);
}

void addChurch(Mesh& mesh, Village& village)
{
    const osg::Vec3 site = groundAt(-16, 72) + osg::Vec3(0, 0, 1);
    mesh.placement = placeAt(site, 0.3f);
    addHouse(mesh, {18, 9, 9}, whitewash, terracotta, 3.2f);
    mesh.placement.preMultTranslate(osg::Vec3(-10, -2, 0));
    addHouse(mesh, {3.8f, 3.8f, 21}, whitewash, terracotta, 6.5f);
    village.plots.emplace_back(site, 12);
}

void addHouses(Mesh& mesh, Village& village)
{
    const osg::Vec3 paints[] = {whitewash,
                                whitewash,
                                whitewash,
                                {0.86f, 0.56f, 0.20f},
                                {0.80f, 0.36f, 0.24f},
                                {0.88f, 0.72f, 0.44f},
                                {0.42f, 0.58f, 0.70f}};
    Dice dice(4);
    for (int attempt = 0; attempt < 700; ++attempt)
    {
        const osg::Vec3 offset = dice.within({72, 55, 0}), site = groundAt(offset.x(), 45 + offset.y());
        const osg::Vec3 size{dice.between(7.5f, 11), dice.between(5.5f, 7), 3.0f * int(dice.between(1.5f, 3.4f))};
        if (site.z() < 1.7f || site.z() > dice.between(8, 30) || !village.isFree(site, size.x() * 0.6f)) continue;

        // Houses face the middle of the bay.
        mesh.placement = placeAt(site + osg::Vec3(0, 0, 0.7f), dice.between(-0.3f, 0.3f) - site.x() / 110);
        const osg::Vec3& paint = paints[int(dice.between(0, std::size(paints)))];
        addHouse(mesh, size, paint, terracotta * dice.between(0.7f, 1.25f), 2);
        village.plots.emplace_back(site, size.x() * 0.6f);
    }
}

void addLighthouse(Mesh& mesh, Village& village)
{
    const osg::Vec3 site = groundAt(101, -60);
    mesh.placement = placeAt(site);
    const auto addPart = [&mesh](const osg::Vec3& color, const Mesh::Outline& outline) {
        mesh.color = color;
        mesh.addTurned(outline, 20);
    };
    addPart(stone, {{4.2f, -6}, {3.7f, 1.2f}, {3.6f, 1.3f}, {0, 1.3f}});
    for (int band = 0; band < 5; ++band)
        addPart(band % 2 ? signalRed : whitewash,
                {{3 - 0.22f * band, 1 + 4.0f * band}, {2.78f - 0.22f * band, 5 + 4.0f * band}});
    addPart(iron, {{1.9f, 20.4f}, {2.8f, 21}, {2.8f, 21.5f}, {0, 21.5f}});
    addPart({1, 0.85f, 0.45f}, {{1.4f, 21.5f}, {1.4f, 23.8f}});
    addPart(signalRed, {{2, 23.7f}, {1.1f, 24.9f}, {0.15f, 25.5f}, {0, 27}});
    village.plots.emplace_back(site, 17);
}

void addPier(Mesh& mesh)
{
    constexpr float length = 46, deck = 1.5f;
    float shore = -60;
    while (groundAt(12, shore).z() < deck - 0.3f) shore += 1;
    mesh.placement = placeAt({12, shore, 0}, 0.25f);
    mesh.color = timber * 1.7f;
    mesh.addFace({{{-2, -length, deck}, {2, -length, deck}, {2, 0, deck}, {-2, 0, deck}}}, Pattern::Planks,
                 {1, length});
    mesh.color = timber;
    mesh.addBox({0, -length / 2, deck - 0.4f}, {4, length, 0.35f});
    for (int post = 0; post < 12; ++post)
        for (const float x : {-2.0f, 2.0f}) mesh.addBox({x, 4.0f * post - length, -8}, {0.35f, 0.35f, 8.8f + deck});
}

void addBoat(Mesh& mesh, const osg::Matrixf& placement, const osg::Vec3& paint, bool underSail)
{
    mesh.placement = osg::Matrixf::scale(4.4f, 1.35f, 1) * placement;
    mesh.color = paint;
    mesh.addTurned({{0, -0.6f}, {0.6f, -0.4f}, {0.88f, 0.1f}, {0.98f, 0.7f}}, 14);
    mesh.color = whitewash;
    mesh.addTurned({{0.98f, 0.7f}, {1, 0.9f}, {0.93f, 0.92f}, {0, 0.92f}}, 14);

    mesh.placement = placement;
    mesh.addBox({-0.7f, 0, 0.9f}, {2.4f, 1.4f, 0.6f});
    if (underSail)
    {
        mesh.addFace({{{-3.8f, -0.9f, 2}, {0.7f, 0, 2}, {0.7f, 0, 11.5f}, {-0.4f, -0.3f, 10.2f}}});
        mesh.addFace({{{1, -0.7f, 1.6f}, {4.3f, 0, 1.2f}, {0.9f, 0, 10.5f}, {0.9f, 0, 10.5f}}});
    }
    mesh.color = timber;
    mesh.addBox({0.8f, 0, 0.9f}, {0.16f, 0.16f, underSail ? 11.0f : 6.0f});
}
} // namespace

bool Village::isFree(const osg::Vec3& point, float radius) const
{
    return std::ranges::none_of(plots, [&](const osg::BoundingSphere& plot) {
        return plot.intersects({point, radius});
    });
}

Village makeVillage()
{
    Village village;
    Mesh buildings;
    addChurch(buildings, village);
    addHouses(buildings, village);
    addLighthouse(buildings, village);
    village.buildings = buildings.finish();

    Mesh harbour;
    addPier(harbour);
    addBoat(harbour, placeAt({4, -118, 0}, -0.5f), signalRed, true);
    addBoat(harbour, placeAt({52, -64, 0}, -0.4f), {0.03f, 0.12f, 0.35f}, true);
    addBoat(harbour, placeAt({10, -30, 0}, 1.2f), {0.8f, 0.45f, 0.04f}, false);
    addBoat(harbour, placeAt({-34, -28, 0}, 2.7f), {0.03f, 0.25f, 0.3f}, false);
    village.harbour = harbour.finish();
    return village;
}

} // namespace island
