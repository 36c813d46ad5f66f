#include "Strips.h"

#include "Meshopt.h"
#include "Numbering.h"
#include "Reading.h"
#include "osg/legacy/PrimitiveConversion.h"

#include <algorithm>
#include <utility>

namespace osgUtil::mesh
{
namespace
{

/// Strips turn corners with triangles that have no area, and those do not count.
Indices solidTrianglesOf(std::span<const Index> strip)
{
    Indices all, solid;
    osg::legacy::appendAsList(GL_TRIANGLE_STRIP, strip, false, all);
    for (auto at = all.begin(); at != all.end(); at += 3)
        if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0]) solid.insert(solid.end(), at, at + 3);
    return solid;
}

void appendStrips(Part list, const StripSettings& settings, Parts& result)
{
    const Indices origins = numberByFirstUse(list.indices);
    Indices strips = meshopt::makeStrips(list.indices, origins.size(), settings.cacheSize);
    strips.push_back(noIndex);

    Indices joined, quads, leftOver;
    for (auto start = strips.begin(), end = start; start != strips.end(); start = end + 1)
    {
        end = std::find(start, strips.end(), noIndex);
        const std::span<Index> strip(start, end);
        translate(strip, origins);
        const Indices triangles = solidTrianglesOf(strip);
        if (triangles.size() / 3 < std::max(settings.minStripSize, 1u))
            leftOver.insert(leftOver.end(), triangles.begin(), triangles.end());
        else if (settings.quads && strip.size() == 4 && triangles.size() == 6)
            quads.insert(quads.end(), {strip[1], strip[3], strip[2], strip[0]}); // the shared edge is the diagonal
        else if (settings.merge)
            joinStrip(joined, strip);
        else
            result.push_back(list.with(GL_TRIANGLE_STRIP, Indices(start, end)));
    }
    if (!joined.empty()) result.push_back(list.with(GL_TRIANGLE_STRIP, std::move(joined)));
    if (!quads.empty()) result.push_back(list.with(GL_QUADS, std::move(quads)));
    if (!leftOver.empty()) result.push_back(list.with(GL_TRIANGLES, std::move(leftOver)));
}

std::optional<Mesh> planStrips(const osg::Geometry& geometry, Exposure exposure, const StripSettings& settings)
{
    // Strips turn their triangles, and add some that only a wireframe shows.
    if (exposure.provokingVertex || exposure.edges || exposure.numbers) return {};
    const Slots slots = slotsOf(geometry);
    Mesh mesh;
    mesh.parts = readParts(geometry, slots);
    if (std::none_of(mesh.parts.begin(), mesh.parts.end(), [](const Part& part) { return isSurface(part.mode); }))
        return {};
    if (settings.weld) mesh = weld(std::move(mesh.parts), slots);

    Parts parts = triangulate(std::exchange(mesh.parts, {}), exposure, !hasValuesPerSet(slots));
    for (Part& part : parts)
    {
        if (part.mode == GL_TRIANGLES)
            appendStrips(std::move(part), settings, mesh.parts);
        else
            mesh.parts.push_back(std::move(part));
    }
    return mesh;
}

} // namespace

void stripify(const Geometries& geometries, const StripSettings& settings)
{
    runTool("made into strips", geometries,
            [&](const osg::Geometry& geometry, Exposure exposure) { return planStrips(geometry, exposure, settings); });
}

void joinStrip(Indices& strip, std::span<const Index> more)
{
    if (more.empty()) return;
    if (!strip.empty())
    {
        const Index last = strip.back();
        strip.resize(strip.size() + 1 + strip.size() % 2, last);
        strip.push_back(more.front());
    }
    strip.insert(strip.end(), more.begin(), more.end());
}

} // namespace osgUtil::mesh
