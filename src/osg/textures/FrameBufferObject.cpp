#include <osg/FrameBufferObject>

#include "PerContext.h"
#include "TextureLoader.h"
#include "osg/geometry/VertexArrayPool.h"
#include "osg/images/PixelFormats.h"
#include "osg/pipeline/FixedFunctionState.h"
#include "osg/util/WarnOnce.h"

#include <algorithm>

namespace osg
{
namespace
{
GLenum usualFormatFor(Camera::BufferComponent component)
{
    switch (component)
    {
    case Camera::DEPTH_BUFFER: return GL_DEPTH_COMPONENT24;
    case Camera::STENCIL_BUFFER:
    case Camera::PACKED_DEPTH_STENCIL_BUFFER: return GL_DEPTH24_STENCIL8;
    default: return GL_RGBA;
    }
}

/// Brings the attachment's storage up to date, and returns its name, or 0 if it has none.
GLuint prepareAttachment(State& state, Camera::BufferComponent component, const FrameBufferAttachment& attachment,
                         bool newlyAttached)
{
    const GLExtensions* gl = state.get<GLExtensions>();
    if (attachment.getRenderBuffer()) return attachment.getRenderBuffer()->getObjectID(state.getContextID(), gl);
    auto* texture = const_cast<Texture*>(attachment.getTexture());
    if (!texture) return 0;

    const TextureLoader loader(*texture, state);
    if (newlyAttached || !loader.object())
    {
        if (!texture->getInternalFormat()) texture->setInternalFormat(usualFormatFor(component));
        attachment.createRequiredTexturesAndApplyGenerateMipMap(state, gl);
    }
    return loader.object() ? loader.object()->id() : 0;
}

bool isFloatColor(const FrameBufferObject::AttachmentMap::value_type& entry)
{
    const auto& [component, attachment] = entry;
    if (component < Camera::COLOR_BUFFER) return false;
    const Texture* texture = attachment.getTexture();
    const RenderBuffer* buffer = attachment.getRenderBuffer();
    const auto format = pixels::describeInternalFormat(texture  ? texture->getInternalFormat()
                                                       : buffer ? buffer->getInternalFormat()
                                                                : 0);
    return format && (format->type == GL_FLOAT || format->type == GL_HALF_FLOAT ||
                      format->type == GL_UNSIGNED_INT_10F_11F_11F_REV);
}

/// Contexts that share textures do not share framebuffers, so there is one for each State.
struct StateFramebuffer : Referenced
{
    explicit StateFramebuffer(State& state) : pool(state.get<geometry::VertexArrayPool>())
    {
        state.get<GLExtensions>()->glGenFramebuffers(1, &name);
    }
    ~StateFramebuffer() override { pool->deleteLater(gl::ObjectKind::Framebuffer, name); }

    static StateFramebuffer& of(const ref_ptr<Referenced>& entry) { return static_cast<StateFramebuffer&>(*entry); }

    ref_ptr<geometry::VertexArrayPool> pool;
    GLuint name = 0;
    bool edited = true;
    std::vector<GLuint> attachedNames; ///< shows when an attachment has been made anew
};

StateFramebuffer& framebufferOf(State& state, std::vector<ref_ptr<Referenced>>& framebuffers)
{
    const geometry::VertexArrayPool* pool = state.get<geometry::VertexArrayPool>();
    for (const ref_ptr<Referenced>& entry : framebuffers)
        if (StateFramebuffer::of(entry).pool == pool) return StateFramebuffer::of(entry);
    std::erase_if(framebuffers, [](const auto& entry) { return StateFramebuffer::of(entry).pool->isRetired(); });
    return StateFramebuffer::of(framebuffers.emplace_back(new StateFramebuffer(state)));
}
} // namespace

FrameBufferObject::FrameBufferObject() = default;

FrameBufferObject::FrameBufferObject(const FrameBufferObject& copy, const CopyOp& copyop)
    : StateAttribute(copy, copyop), _attachments(copy._attachments), _drawBuffers(copy._drawBuffers)
{}

FrameBufferObject::~FrameBufferObject() = default;

void FrameBufferObject::setAttachment(BufferComponent attachment_point, const FrameBufferAttachment& attachment)
{
    _attachments[attachment_point] = attachment;
    updateDrawBuffers();
    dirtyAll();
}

const FrameBufferAttachment& FrameBufferObject::getAttachment(BufferComponent attachment_point) const
{
    static const FrameBufferAttachment none;
    const auto found = _attachments.find(attachment_point);
    return found != _attachments.end() ? found->second : none;
}

GLenum FrameBufferObject::convertBufferComponentToGLenum(BufferComponent attachment_point) const
{
    switch (attachment_point)
    {
    case Camera::DEPTH_BUFFER: return GL_DEPTH_ATTACHMENT;
    case Camera::STENCIL_BUFFER: return GL_STENCIL_ATTACHMENT;
    case Camera::PACKED_DEPTH_STENCIL_BUFFER: return GL_DEPTH_STENCIL_ATTACHMENT;
    case Camera::COLOR_BUFFER: return GL_COLOR_ATTACHMENT0;
    default: return GL_COLOR_ATTACHMENT0 + (attachment_point - Camera::COLOR_BUFFER0);
    }
}

void FrameBufferObject::updateDrawBuffers()
{
    _drawBuffers.clear();
    for (const auto& [component, attachment] : _attachments)
        if (component >= Camera::COLOR_BUFFER0) _drawBuffers.push_back(convertBufferComponentToGLenum(component));
}

bool FrameBufferObject::isMultisample() const
{
    return std::ranges::any_of(_attachments, [](const auto& entry) { return entry.second.isMultisample(); });
}

int FrameBufferObject::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(FrameBufferObject, other)
    if (const int order = textures::orderOf(_attachments.size(), rhs._attachments.size())) return order;
    for (auto mine = _attachments.begin(), theirs = rhs._attachments.begin(); mine != _attachments.end();
         ++mine, ++theirs)
    {
        if (const int order = textures::orderOf(mine->first, theirs->first)) return order;
        if (const int order = mine->second.compare(theirs->second)) return order;
    }
    return 0;
}

void FrameBufferObject::apply(State& state) const { apply(state, READ_DRAW_FRAMEBUFFER); }

void FrameBufferObject::apply(State& state, BindTarget target) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (!gl.isFrameBufferObjectSupported)
        return warnOnce("Cannot draw into a texture: the context has no framebuffer objects.");
    if (_attachments.empty())
    {
        if (target != READ_FRAMEBUFFER) state.getFixedFunctionState().setFloatTarget(false);
        const GraphicsContext* context = state.getGraphicsContext();
        return gl.glBindFramebuffer(target, context ? context->getDefaultFboId() : 0);
    }

    const bool changed = prepareAttachments(state);
    gl.glBindFramebuffer(target, _fboID[state.getContextID()]);
    if (changed) attachAll(state, target);
    if (target == READ_FRAMEBUFFER) return;
    state.getFixedFunctionState().setFloatTarget(std::ranges::any_of(_attachments, isFloatColor));
    if (_drawBuffers.empty()) return;
    if (!gl.isEsProfile) return gl.glDrawBuffers(static_cast<GLsizei>(_drawBuffers.size()), _drawBuffers.data());

    // On ES, output i can go only to attachment i.
    std::array<GLenum, 16> placed{};
    for (const GLenum buffer : _drawBuffers) placed[(buffer - GL_COLOR_ATTACHMENT0) % placed.size()] = buffer;
    gl.glDrawBuffers(static_cast<GLsizei>((_drawBuffers.back() - GL_COLOR_ATTACHMENT0) % placed.size() + 1),
                     placed.data());
}

/// True if the attachments have to be made again.
bool FrameBufferObject::prepareAttachments(State& state) const
{
    const unsigned int contextID = state.getContextID();
    if (std::exchange(_dirtyAttachmentList[contextID], 0))
        for (const ref_ptr<Referenced>& entry : _framebuffers[contextID]) StateFramebuffer::of(entry).edited = true;
    StateFramebuffer& framebuffer = framebufferOf(state, _framebuffers[contextID]);
    const bool edited = std::exchange(framebuffer.edited, false);
    _fboID[contextID] = framebuffer.name;

    std::vector<GLuint>& names = framebuffer.attachedNames;
    names.resize(_attachments.size());
    bool changed = edited;
    auto known = names.begin();
    for (const auto& [component, attachment] : _attachments)
    {
        const GLuint name = prepareAttachment(state, component, attachment, edited);
        if (std::exchange(*known++, name) == name) continue;
        // Another apply may have made the texture anew, with no mipmaps.
        if (!edited) prepareAttachment(state, component, attachment, true);
        changed = true;
    }
    return changed;
}

void FrameBufferObject::attachAll(State& state, GLenum target) const
{
    for (const auto& [component, attachment] : _attachments)
        attachment.attach(state, target, convertBufferComponentToGLenum(component), state.get<GLExtensions>());
}

void FrameBufferObject::resizeGLObjectBuffers(unsigned int maxSize)
{
    _dirtyAttachmentList.resize(maxSize);
    _fboID.resize(maxSize);
    _framebuffers.resize(maxSize);
    for (auto& entry : _attachments) entry.second.resizeGLObjectBuffers(maxSize);
}

void FrameBufferObject::releaseGLObjects(State* state) const
{
    textures::forContexts(state, _framebuffers, [this](unsigned int id) {
        _framebuffers[id].clear();
        _fboID[id] = 0;
    });
    for (const auto& entry : _attachments) entry.second.releaseGLObjects(state);
}

GLFrameBufferObjectManager::GLFrameBufferObjectManager(unsigned int contextID)
    : GLObjectManager("GLFrameBufferObjectManager", contextID)
{}

void GLFrameBufferObjectManager::deleteGLObject(GLuint globj)
{
    GLExtensions::Get(_contextID, true)->glDeleteFramebuffers(1, &globj);
}
} // namespace osg
