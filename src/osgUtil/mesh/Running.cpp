#include "Running.h"

#include "osgUtil/optimizer/GeometryParts.h"

#include "Storing.h"
#include "osg/geometry/VertexInputs.h"
#include "osgUtil/optimizer/InheritedState.h"

#include <osg/ApplicationUsage>
#include <osg/os_utils>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <unordered_set>

namespace osgUtil::mesh
{
namespace
{

const osg::ApplicationUsageProxy meshThreadsUsage(osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE,
                                                  "OSG_MESH_THREADS <int>",
                                                  "How many meshes are indexed, smoothed or simplified at once.");

struct Job
{
    osg::Geometry* geometry = nullptr;
    Exposure exposure;
    std::optional<Mesh> result;
    std::string refusal;
};

Exposure exposureOf(unsigned traits)
{
    return {bool(traits & passes::ShadesFlat), bool(traits & passes::DrawsOutlines),
            bool(traits & passes::ReadsVertexNumbers)};
}

std::size_t countThreads(const Geometries& geometries)
{
    if (geometries.size() < 2) return 1;
    if (int wanted = 0; osg::getEnvVar("OSG_MESH_THREADS", wanted) && wanted > 0)
        return std::min<std::size_t>(wanted, geometries.size());

    // Less work than this is over before a thread has started.
    constexpr std::size_t verticesPerThread = 4096;
    std::size_t vertices = 0;
    for (const osg::Geometry* geometry : geometries) vertices += countVertices(*geometry);
    return std::min<std::size_t>(
        {std::thread::hardware_concurrency(), vertices / verticesPerThread, geometries.size()});
}

void planAll(std::vector<Job>& jobs, const Plan& plan, std::size_t threads)
{
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < jobs.size(); i = next++)
        {
            try
            {
                jobs[i].result = plan(*jobs[i].geometry, jobs[i].exposure);
            }
            catch (const Refusal& refusal)
            {
                jobs[i].refusal = refusal.cause;
            }
        }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < threads; ++i) helpers.push_back(std::async(work));
    work();
    for (std::future<void>& helper : helpers) helper.get();
}

struct GeometryFinder : osg::NodeVisitor
{
    void apply(osg::Node& node) override
    {
        if (seen.insert(&node).second) traverse(node);
    }
    void apply(osg::Geometry& geometry) override
    {
        if (seen.insert(&geometry).second) found.push_back(&geometry);
    }

    std::unordered_set<const osg::Node*> seen;
    Geometries found;
};

} // namespace

Geometries runTool(const char* verb, const Geometries& geometries, const Plan& plan)
{
    passes::InheritedState state;
    std::vector<Job> jobs;
    for (osg::Geometry* geometry : geometries)
    {
        if (geometry->containsDeprecatedData()) geometry->fixDeprecatedData();
        jobs.push_back({geometry, exposureOf(state.at(*geometry)), {}, {}});
    }
    planAll(jobs, plan, countThreads(geometries));

    Geometries changed;
    for (Job& job : jobs)
    {
        if (!job.refusal.empty())
            OSG_WARN << osg::geometry::describe(*job.geometry) << " is not " << verb << ", because " << job.refusal
                     << '.' << std::endl;
        if (!job.result) continue;
        store(*job.geometry, *job.result);
        job.result.reset();
        changed.push_back(job.geometry);
    }
    return changed;
}

Geometries withoutAnimated(const std::set<osg::Geometry*>& geometries)
{
    Geometries still;
    for (osg::Geometry* geometry : geometries)
        if (passes::staysAsItIs(*geometry)) still.push_back(geometry);
    return still;
}

Geometries findGeometries(osg::Node& root, const osg::NodeVisitor& settings)
{
    GeometryFinder finder;
    finder.setTraversalMode(settings.getTraversalMode());
    finder.setTraversalMask(settings.getTraversalMask());
    finder.setNodeMaskOverride(settings.getNodeMaskOverride());
    root.accept(finder);
    return std::move(finder.found);
}

} // namespace osgUtil::mesh
