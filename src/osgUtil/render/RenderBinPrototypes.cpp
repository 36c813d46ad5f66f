#include "osgUtil/render/RenderBinPrototypes.h"

#include "osg/util/WarnOnce.h"

#include <osg/ApplicationUsage>
#include <osgUtil/RenderBin>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <string_view>

namespace osgUtil
{
namespace
{

const osg::ApplicationUsageProxy sortModeUsage(
    osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_DEFAULT_BIN_SORT_MODE <type>",
    "SORT_BY_STATE | SORT_BY_STATE_THEN_FRONT_TO_BACK | SORT_FRONT_TO_BACK | SORT_BACK_TO_FRONT | TRAVERSAL_ORDER");

RenderBin::SortMode sortModeFromEnvironment()
{
    // In the order of SortMode.
    constexpr std::string_view names[] = {"SORT_BY_STATE", "SORT_BY_STATE_THEN_FRONT_TO_BACK", "SORT_FRONT_TO_BACK",
                                          "SORT_BACK_TO_FRONT", "TRAVERSAL_ORDER"};
    if (const char* text = std::getenv("OSG_DEFAULT_BIN_SORT_MODE"))
    {
        if (const auto* name = std::ranges::find(names, text); name != std::end(names))
            return RenderBin::SortMode(name - names);
        osg::warnOnce(std::string("OSG_DEFAULT_BIN_SORT_MODE is ignored: \"") + text + "\" is not a sort mode.");
    }
    return RenderBin::SORT_BY_STATE;
}

std::atomic<RenderBin::SortMode>& defaultSortMode()
{
    static std::atomic<RenderBin::SortMode> mode = sortModeFromEnvironment();
    return mode;
}

struct BinPrototypes
{
    std::mutex mutex;
    std::atomic<unsigned int> generation = 0;
    std::map<std::string, osg::ref_ptr<RenderBin>> byName = {
        {"RenderBin", new RenderBin},
        {"StateSortedBin", new RenderBin(RenderBin::SORT_BY_STATE)},
        {"DepthSortedBin", new RenderBin(RenderBin::SORT_BACK_TO_FRONT)},
        {"SORT_BACK_TO_FRONT", new RenderBin(RenderBin::SORT_BACK_TO_FRONT)},
        {"SORT_FRONT_TO_BACK", new RenderBin(RenderBin::SORT_FRONT_TO_BACK)},
        {"TraversalOrderBin", new RenderBin(RenderBin::TRAVERSAL_ORDER)}};
};

BinPrototypes& binPrototypes()
{
    // Never destroyed, since applications remove their prototypes in static destructors.
    static BinPrototypes& prototypes = *new BinPrototypes;
    return prototypes;
}

} // namespace

unsigned int binPrototypeGeneration() { return binPrototypes().generation; }

void RenderBin::setDefaultRenderBinSortMode(SortMode mode) { defaultSortMode() = mode; }

RenderBin::SortMode RenderBin::getDefaultRenderBinSortMode() { return defaultSortMode(); }

RenderBin* RenderBin::getRenderBinPrototype(const std::string& binName)
{
    BinPrototypes& prototypes = binPrototypes();
    const std::scoped_lock lock(prototypes.mutex);
    const auto found = prototypes.byName.find(binName);
    return found == prototypes.byName.end() ? nullptr : found->second.get();
}

RenderBin* RenderBin::createRenderBin(const std::string& binName)
{
    if (const RenderBin* prototype = getRenderBinPrototype(binName))
        if (auto* bin = dynamic_cast<RenderBin*>(prototype->clone(osg::CopyOp::SHALLOW_COPY))) return bin;
    osg::warnOnce("There is no kind of render bin named \"" + binName + "\", so a default bin is used.");
    return new RenderBin;
}

void RenderBin::addRenderBinPrototype(const std::string& binName, RenderBin* prototype)
{
    if (!prototype) return;
    // The one that is replaced goes after the lock, as its destructor may come back here.
    osg::ref_ptr<RenderBin> other = prototype;
    BinPrototypes& prototypes = binPrototypes();
    const std::scoped_lock lock(prototypes.mutex);
    prototypes.byName[binName].swap(other);
    ++prototypes.generation;
}

void RenderBin::removeRenderBinPrototype(RenderBin* prototype)
{
    osg::ref_ptr<RenderBin> removed;
    BinPrototypes& prototypes = binPrototypes();
    const std::scoped_lock lock(prototypes.mutex);
    const auto found =
        std::ranges::find_if(prototypes.byName, [&](const auto& entry) { return entry.second.get() == prototype; });
    if (found == prototypes.byName.end()) return;
    removed.swap(found->second);
    prototypes.byName.erase(found);
    ++prototypes.generation;
}

} // namespace osgUtil
