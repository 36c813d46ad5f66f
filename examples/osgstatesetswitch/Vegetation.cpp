#include "Vegetation.h"

#include "Mesh.h"
#include "Noise.h"
#include "Terrain.h"

namespace island
{
namespace
{
void addTree(Mesh& mesh, Dice& dice, float trunk, const osg::Vec3& crown)
{
    const osg::Vec3 leaves = mesh.color;
    mesh.color = {0.10f, 0.06f, 0.04f};
    mesh.addTurned({{0.35f, -2}, {0.2f, trunk}}, 4);
    for (int bough = 0; bough < 4; ++bough)
    {
        mesh.color = leaves * dice.between(0.75f, 1.25f);
        mesh.addLump(osg::Vec3(0, 0, trunk) + dice.within(crown * 0.62f), crown * 0.75f, 0.25f);
    }
}

void addCypress(Mesh& mesh)
{
    mesh.color = {0.030f, 0.070f, 0.028f};
    mesh.addTurned({{0.3f, -1}, {1.2f, 1.5f}, {1.45f, 4}, {1.1f, 7.5f}, {0.55f, 10.5f}, {0, 12.5f}}, 7, 0.15f);
}
} // namespace

osg::ref_ptr<osg::Geometry> makeVegetation(const Village& village)
{
    Mesh mesh;
    Dice dice(1);
    for (int attempt = 0; attempt < 7000; ++attempt)
    {
        const osg::Vec3 offset = dice.within({230, 220, 0}), site = groundAt(offset.x(), 100 + offset.y());
        if (site.z() < 2.2f || !village.isFree(site, 0.5f) || slopeAt(site.x(), site.y()) > 0.9f) continue;

        // Woods grow in patches and thin out towards the peaks, with scrub between them.
        const bool wooded =
            noise(site.x() / 45, site.y() / 45 + 5, 2) + dice.between(-0.15f, 0.15f) > 0.34f + site.z() / 260;
        const float size = dice.between(0.7f, 1.25f), kind = dice.between(0, 1), dryness = dice.between(0, 1);
        mesh.placement = osg::Matrixf::scale(size, size, size) * placeAt(site);
        mesh.color = osg::Vec3(0.045f, 0.115f, 0.025f) + osg::Vec3(0.13f, 0.10f, 0.005f) * dryness * dryness;
        if (kind < 0.12f && site.z() < 40)
            addCypress(mesh);
        else if (!wooded)
            mesh.addLump({0, 0, 0.4f}, {1.9f, 1.6f, 1.3f}, 0.3f);
        else if (kind < 0.4f)
            addTree(mesh, dice, 7.5f, {4.2f, 4.2f, 1.8f});
        else
            addTree(mesh, dice, 3.8f, {3.2f, 3.2f, 2.8f});
    }
    return mesh.finish();
}

osg::ref_ptr<osg::Geometry> makeRocks()
{
    Mesh mesh;
    Dice dice(2);
    for (int attempt = 0; attempt < 11000; ++attempt)
    {
        const osg::Vec3 offset = dice.within({260, 260, 0}), site = groundAt(offset.x(), 70 + offset.y());
        const bool byTheBeach = std::abs(site.x()) < 66 && site.y() < 100;
        if (site.z() < -4 || site.z() > 2 || byTheBeach) continue;
        const float size = 0.8f + 3 * osg::square(dice.between(0, 1));
        mesh.color = osg::Vec3(0.30f, 0.25f, 0.20f) * dice.between(0.6f, 1.2f);
        mesh.addLump(site, osg::Vec3(1.3f, 1, 0.85f) * size, 0.35f);
    }
    return mesh.finish();
}

} // namespace island
