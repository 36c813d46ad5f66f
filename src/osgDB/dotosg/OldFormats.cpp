#include "OldFormats.h"

#include <algorithm>
#include <span>

namespace osgDB::serialization
{

namespace
{

constexpr std::int64_t negativeRun = -1;

/// One more than the largest index. The type's largest value, which restarts a primitive, wraps round to nothing.
template<class Elements> std::int64_t verticesIndexedBy(const osg::PrimitiveSet& set)
{
    using Index = typename Elements::value_type;
    Index needed = 0;
    for (const Index index : static_cast<const Elements&>(set).asVector()) needed = std::max<Index>(needed, index + 1);
    return needed;
}

std::int64_t verticesInRuns(std::int64_t first, std::span<const GLsizei> lengths)
{
    std::int64_t total = 0;
    for (const GLsizei length : lengths)
    {
        if (first < 0 || length < 0) return negativeRun;
        total += length;
    }
    return total == 0 ? 0 : first + total;
}

std::int64_t verticesNeeded(const osg::PrimitiveSet& set)
{
    switch (set.getType())
    {
    case osg::PrimitiveSet::DrawElementsUBytePrimitiveType: return verticesIndexedBy<osg::DrawElementsUByte>(set);
    case osg::PrimitiveSet::DrawElementsUShortPrimitiveType: return verticesIndexedBy<osg::DrawElementsUShort>(set);
    case osg::PrimitiveSet::DrawElementsUIntPrimitiveType: return verticesIndexedBy<osg::DrawElementsUInt>(set);
    case osg::PrimitiveSet::DrawArraysPrimitiveType:
    {
        const auto& run = static_cast<const osg::DrawArrays&>(set);
        const GLsizei length[] = {run.getCount()};
        return verticesInRuns(run.getFirst(), length);
    }
    case osg::PrimitiveSet::DrawArrayLengthsPrimitiveType:
    {
        const auto& runs = static_cast<const osg::DrawArrayLengths&>(set);
        return verticesInRuns(runs.getFirst(), runs.asVector());
    }
    default: return 0;
    }
}

/// Whether reading the record gives the camera's inheritance mask. The clear settings are always taken as its own.
bool inheritsAsWhenRead(const osg::Camera& camera)
{
    int own = camera.CLEAR_COLOR | camera.CLEAR_MASK;
    const int inherited = camera.getInheritanceMask() & ~own;
    if (camera.getDrawBuffer() != GL_NONE) own |= camera.DRAW_BUFFER;
    if (camera.getReadBuffer() != GL_NONE) own |= camera.READ_BUFFER;
    constexpr int named = (osg::Camera::READ_BUFFER << 1) - 1;
    return (inherited & named) == (~own & named);
}

bool hasOwnCullSettings(const osg::Camera& camera)
{
    const osg::CullSettings usual;
    return camera.getCullMask() != usual.getCullMask() || camera.getCullMaskLeft() != usual.getCullMaskLeft() ||
           camera.getCullMaskRight() != usual.getCullMaskRight() || camera.getCullingMode() != usual.getCullingMode() ||
           camera.getComputeNearFarMode() != usual.getComputeNearFarMode() ||
           camera.getNearFarRatio() != usual.getNearFarRatio() || camera.getLODScale() != usual.getLODScale() ||
           camera.getSmallFeatureCullingPixelSize() != usual.getSmallFeatureCullingPixelSize() ||
           camera.getClampProjectionMatrixCallback();
}

} // namespace

std::string faultInIndices(const osg::Geometry& geometry)
{
    const osg::Array* vertices = geometry.getVertexArray();
    if (!vertices || vertices->getNumElements() == 0) return {};
    const auto* indices = dynamic_cast<const osg::IndexArray*>(vertices->getUserData());
    const unsigned int available = (indices ? indices : vertices)->getNumElements();
    for (const auto& set : geometry.getPrimitiveSetList())
    {
        const std::int64_t needed = set ? verticesNeeded(*set) : 0;
        if (needed == negativeRun) return "a primitive set has a negative start or length";
        if (needed > available)
            return "the index " + std::to_string(needed - 1) + " is beyond the " + std::to_string(available) +
                   " vertices";
    }
    return {};
}

std::vector<const char*> newerSettingsOf(const osg::Camera& camera)
{
    std::vector<const char*> settings;
    const auto note = [&](bool isInUse, const char* words) {
        if (isInUse) settings.push_back(words);
    };
    note(!inheritsAsWhenRead(camera), "which settings a camera inherits");
    note(camera.getRenderOrderNum() != 0, "a camera's render order number");
    note(camera.getClearDepth() != 1 || camera.getClearStencil() != 0 ||
             camera.getClearAccum() != osg::Vec4(0, 0, 0, 1),
         "a camera's clear depth, stencil and accumulation values");
    note(hasOwnCullSettings(camera), "a camera's cull settings");
    note(camera.getInitialDrawCallback() || camera.getPreDrawCallback() || camera.getPostDrawCallback() ||
             camera.getFinalDrawCallback(),
         "a camera's draw callbacks");
    note(camera.getProjectionResizePolicy() != camera.HORIZONTAL, "a camera's resize policy");
    note(!camera.getAllowEventFocus(), "a camera's refusal of event focus");
    note(camera.getImplicitBufferAttachmentRenderMask() != camera.USE_DISPLAY_SETTINGS_MASK ||
             camera.getImplicitBufferAttachmentResolveMask() != camera.USE_DISPLAY_SETTINGS_MASK,
         "a camera's implicit attachments");
    return settings;
}

} // namespace osgDB::serialization
