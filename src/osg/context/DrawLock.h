#pragma once

#include <osg/GraphicsContext>

#include <mutex>

namespace osg
{

/// Held while a context runs its renderers and operations. Contexts that share an id also share their per-context
/// data, so they have one lock and take turns.
OSG_EXPORT std::unique_lock<std::recursive_mutex> lockDrawing(const GraphicsContext& context);

/// Sends off what the current context has done, if others share its objects and may draw next on another thread.
void publishToSharingContexts(const GraphicsContext& context);

/// Returns when no other thread draws in the context. A viewer's draw threads stay out until the next frame.
inline void waitForDraw(const GraphicsContext& context) { lockDrawing(context); }

} // namespace osg
