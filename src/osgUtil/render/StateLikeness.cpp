#include "StateLikeness.h"

#include "osg/batching/InstanceMaterial.h"
#include "osg/state/LibraryClasses.h"

#include <osg/Capability>
#include <osg/ColorMask>
#include <osg/Depth>

#include <bit>

namespace osgUtil
{
namespace
{
using osg::StateAttribute;

/// Stepping past a map's last entry would climb back through its nodes.
template<class Map, class Visit> inline void forEachEntryOf(const Map& map, Visit visit)
{
    auto entry = map.begin();
    for (std::size_t left = map.size(); left > 0; --left)
    {
        visit(entry->first, entry->second);
        if (left > 1) ++entry;
    }
}

Liberty libertyOfMode(GLenum mode, unsigned value)
{
    const bool on = value & StateAttribute::ON;
    if (mode == GL_DEPTH_TEST) return on ? Liberty::Reorder : Liberty::Merge;
    return on && (mode == GL_BLEND || mode == GL_STENCIL_TEST || mode == GL_COLOR_LOGIC_OP) ? Liberty::Merge
                                                                                            : Liberty::Reorder;
}

Liberty libertyOfAttribute(const StateAttribute& attribute, unsigned value)
{
    if (!osg::isOfLibraryClass(attribute)) return Liberty::None;
    const auto reorderIf = [](bool harmless) { return harmless ? Liberty::Reorder : Liberty::Merge; };
    switch (attribute.getType())
    {
    case StateAttribute::PROGRAM:
    case StateAttribute::VERTEXPROGRAM:
    case StateAttribute::FRAGMENTPROGRAM: return Liberty::None;
    case StateAttribute::MATERIAL: return value & StateAttribute::OVERRIDE ? Liberty::None : Liberty::Reorder;
    case StateAttribute::DEPTH:
    {
        const auto* depth = dynamic_cast<const osg::Depth*>(&attribute);
        return reorderIf(depth && depth->getFunction() == osg::Depth::LESS && depth->getWriteMask());
    }
    case StateAttribute::COLORMASK:
    {
        const auto* mask = dynamic_cast<const osg::ColorMask*>(&attribute);
        return reorderIf(mask && mask->getRedMask() && mask->getGreenMask() && mask->getBlueMask() &&
                         mask->getAlphaMask());
    }
    // The first three are placed by the matrix of whichever leaf has them applied.
    case StateAttribute::LIGHT:
    case StateAttribute::CLIPPLANE:
    case StateAttribute::TEXGEN:
    case StateAttribute::FRAME_BUFFER_OBJECT: return Liberty::Merge;
    default:
        return reorderIf(!dynamic_cast<const osg::Capability*>(&attribute) &&
                         !dynamic_cast<const osg::Capabilityi*>(&attribute));
    }
}
} // namespace

Likeness likenessOf(const osg::StateSet& stateset)
{
    Likeness likeness;
    const auto mix = [&hash = likeness.hash](std::uint64_t a, std::uint64_t b) {
        hash = std::rotl((hash ^ a) * 0x9E3779B97F4A7C15u, 29);
        hash = std::rotl((hash ^ b) * 0xD6E8FEB86659FD93u, 31);
    };
    const auto mixModes = [&](const osg::StateSet::ModeList& modes, std::uint64_t list) {
        forEachEntryOf(modes, [&](GLenum mode, unsigned value) { mix(mode, list << 32 | value); });
    };
    const auto mixAttributes = [&](const osg::StateSet::AttributeList& attributes, std::uint64_t list) {
        forEachEntryOf(attributes, [&](const auto& slot, const osg::StateSet::RefAttributePair& entry) {
            if (slot.first == StateAttribute::MATERIAL)
                likeness.material = &entry;
            else
                mix(reinterpret_cast<std::uintptr_t>(entry.first.get()), list << 32 | entry.second);
        });
    };
    mixModes(stateset.getModeList(), 1);
    mixAttributes(stateset.getAttributeList(), 2);
    for (unsigned unit = 0; unit < stateset.getNumTextureModeLists(); ++unit)
        mixModes(stateset.getTextureModeList()[unit], 3 + 2 * unit);
    for (unsigned unit = 0; unit < stateset.getNumTextureAttributeLists(); ++unit)
        mixAttributes(stateset.getTextureAttributeList()[unit], 4 + 2 * unit);
    // Only shaders read these, and few StateSets have them.
    if (!stateset.getUniformList().empty() || !stateset.getDefineList().empty())
        mix(reinterpret_cast<std::uintptr_t>(&stateset), 0);
    return likeness;
}

Liberty libertyOf(const osg::StateSet& stateset)
{
    constexpr unsigned units = osg::batching::InstanceMaterial::firstUnit;
    if (stateset.getNumTextureAttributeLists() > units || stateset.getNumTextureModeLists() > units)
        return Liberty::None;

    Liberty liberty = Liberty::Reorder;
    const auto limitBy = [&](const osg::StateSet::AttributeList& attributes) {
        for (const auto& [slot, entry] : attributes)
            liberty = std::min(liberty, libertyOfAttribute(*entry.first, entry.second));
    };
    limitBy(stateset.getAttributeList());
    std::ranges::for_each(stateset.getTextureAttributeList(), limitBy);
    for (const auto& [mode, value] : stateset.getModeList()) liberty = std::min(liberty, libertyOfMode(mode, value));
    return liberty;
}

Inheritance inheritanceOf(const StateGraph* graph, const RenderBin& bin)
{
    Inheritance inherited{bin.getSortMode() == RenderBin::SORT_BY_STATE && !bin.getSortCallback() ? Liberty::Reorder
                                                                                                  : Liberty::Merge};
    bool testsDepth = false;
    const auto include = [&](const osg::StateSet* stateset) {
        if (!stateset) return;
        inherited.liberty = std::min(inherited.liberty, libertyOf(*stateset));
        testsDepth |= stateset->getModeList().contains(GL_DEPTH_TEST);
        if (!inherited.material) inherited.material = stateset->getAttribute(StateAttribute::MATERIAL);
    };
    for (; graph; graph = graph->_parent) include(graph->getStateSet());
    for (const RenderBin* outer = &bin; outer; outer = outer->getParent()) include(outer->getStateSet());
    if (!testsDepth) inherited.liberty = std::min(inherited.liberty, Liberty::Merge);
    return inherited;
}
} // namespace osgUtil
