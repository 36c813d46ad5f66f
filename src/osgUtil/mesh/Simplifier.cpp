#include <osgUtil/Simplifier>

#include "Collapsing.h"
#include "Indexing.h"
#include "Normals.h"
#include "Numbering.h"
#include "Reading.h"
#include "Subdivision.h"

#include <algorithm>

namespace osgUtil
{
namespace mesh
{
namespace
{

/// Whether no application code takes part in the decisions.
bool decidesAlone(const Simplifier& simplifier)
{
    return typeid(simplifier) == typeid(Simplifier) && !simplifier.getContinueSimplificationCallback();
}

Parts collapseAsFarAsAllowed(const Simplifier& simplifier, const Collapser& collapser, unsigned original)
{
    if (decidesAlone(simplifier))
    {
        const float target = std::max(0.0f, float(original) * simplifier.getSampleRatio());
        return collapser.attempt(unsigned(target), simplifier.getMaximumError()).parts;
    }

    // meshoptimizer cannot ask at each edge, so bisect for the lowest target whose last step would be allowed.
    Collapser::Attempt best = collapser.attempt(original, FLT_MAX);
    for (unsigned low = 0, high = original; low < high;)
    {
        const unsigned target = low + (high - low) / 2;
        Collapser::Attempt trial = collapser.attempt(target, FLT_MAX);
        if (simplifier.continueSimplification(trial.error, original, std::max(target, trial.triangles) + 1))
        {
            best = std::move(trial);
            high = target;
        }
        else
            low = target + 1;
    }
    return std::move(best.parts);
}

Positions pinnedPositions(const osg::Geometry& geometry, const Indices& vertices)
{
    for (Index vertex : vertices)
        if (vertex >= countVertices(geometry))
            throw Refusal{"it has no vertex " + std::to_string(vertex) + " to protect"};
    return readPositions(geometry, vertices);
}

std::optional<Mesh> planSimpler(const Simplifier& simplifier, const osg::Geometry& geometry, Exposure exposure,
                                const Indices& protectedVertices)
{
    Slots slots = slotsOf(geometry);
    Parts parts = readParts(geometry, slots);
    // Normals that are about to be replaced would make every facet's edge a seam that cannot be collapsed.
    if (simplifier.getSmoothing()) std::erase_if(slots, [](const Slot& slot) { return slot.kind == Slot::Normal; });
    Mesh mesh = weld(std::move(parts), slots);
    mesh.parts = triangulateAll(std::move(mesh.parts), exposure, !hasValuesPerSet(slots));
    const unsigned original = countTriangles(mesh.parts);
    if (original == 0) return {};

    const Positions positions = readPositions(geometry, *mesh.origins);
    if (!simplifier.requiresDownSampling())
    {
        halveLongestEdges(mesh, positions, [&](float length, unsigned triangles) {
            return simplifier.continueSimplification(length, original, triangles);
        });
        return mesh;
    }

    const Collapser collapser(mesh.parts, positions, pinnedPositions(geometry, protectedVertices));
    mesh.parts = collapseAsFarAsAllowed(simplifier, collapser, original);
    Indices kept = numberByFirstUse(mesh.parts);
    translate(kept, *mesh.origins);
    mesh.origins = std::move(kept);
    return mesh;
}

void simplifyAll(const Simplifier& simplifier, const Geometries& geometries, const Indices& protectedVertices)
{
    const Geometries changed = runTool("simplified", geometries, [&](const osg::Geometry& geometry, Exposure exposure) {
        return planSimpler(simplifier, geometry, exposure, protectedVertices);
    });
    if (simplifier.getSmoothing()) smoothNormals(changed, osg::PI);
    if (!simplifier.getDoTriStrip()) return;
    orderTriangles(changed);
    orderVertices(changed);
}

} // namespace
} // namespace mesh

bool Simplifier::ContinueSimplificationCallback::continueSimplification(const Simplifier& simplifier, float nextError,
                                                                        unsigned int numOriginalPrimitives,
                                                                        unsigned int numRemainingPrimitives) const
{
    return simplifier.continueSimplificationImplementation(nextError, numOriginalPrimitives, numRemainingPrimitives);
}

bool Simplifier::ContinueSimplificationCallback::requiresDownSampling(const Simplifier& simplifier) const
{
    return simplifier.requiresDownSamplingImplementation();
}

Simplifier::Simplifier(double sampleRatio, double maximumError, double maximumLength)
    : NodeVisitor(TRAVERSE_ALL_CHILDREN), _sampleRatio(sampleRatio), _maximumError(maximumError),
      _maximumLength(maximumLength)
{}

bool Simplifier::continueSimplification(float nextError, unsigned int numOriginal, unsigned int numRemaining) const
{
    const ContinueSimplificationCallback* judge = getContinueSimplificationCallback();
    return judge ? judge->continueSimplification(*this, nextError, numOriginal, numRemaining)
                 : continueSimplificationImplementation(nextError, numOriginal, numRemaining);
}

bool Simplifier::continueSimplificationImplementation(float nextError, unsigned int numOriginal,
                                                      unsigned int numRemaining) const
{
    const double wanted = numOriginal * _sampleRatio;
    if (_sampleRatio < 1) return numRemaining > wanted && nextError <= _maximumError;
    return numRemaining < wanted && nextError > _maximumLength;
}

bool Simplifier::requiresDownSampling() const
{
    const ContinueSimplificationCallback* judge = getContinueSimplificationCallback();
    return judge ? judge->requiresDownSampling(*this) : requiresDownSamplingImplementation();
}

void Simplifier::apply(osg::Geometry& geometry) { simplify(geometry); }

void Simplifier::apply(osg::Node& node)
{
    // A subclass expects to be shown each node, and a callback to be called on this thread.
    if (typeid(*this) != typeid(Simplifier)) return traverse(node);
    const mesh::Geometries geometries = mesh::findGeometries(node, *this);
    if (mesh::decidesAlone(*this)) return mesh::simplifyAll(*this, geometries, {});
    for (osg::Geometry* geometry : geometries) simplify(*geometry);
}

void Simplifier::simplify(osg::Geometry& geometry, const IndexList& protectedPoints)
{
    mesh::simplifyAll(*this, {&geometry}, protectedPoints);
}

} // namespace osgUtil
