#include <osg/Texture>

#include "TextureLoader.h"
#include "osg/gl/DeferredDelete.h"

#include <osg/ContextData>

#include <algorithm>
#include <mutex>
#include <ostream>
#include <tuple>
#include <unordered_set>

namespace osg
{
namespace
{
auto fieldsOf(const Texture::TextureProfile& profile)
{
    return std::tie(profile._target, profile._numMipmapLevels, profile._internalFormat, profile._width, profile._height,
                    profile._depth, profile._border);
}
} // namespace

Texture::TextureProfile::TextureProfile(GLenum target, GLint numMipmapLevels, GLenum internalFormat, GLsizei width,
                                        GLsizei height, GLsizei depth, GLint border)
    : _target(target)
{
    set(numMipmapLevels, internalFormat, width, height, depth, border);
}

bool Texture::TextureProfile::operator<(const TextureProfile& rhs) const { return fieldsOf(*this) < fieldsOf(rhs); }
bool Texture::TextureProfile::operator==(const TextureProfile& rhs) const { return fieldsOf(*this) == fieldsOf(rhs); }

void Texture::TextureProfile::set(GLint numMipmapLevels, GLenum internalFormat, GLsizei width, GLsizei height,
                                  GLsizei depth, GLint border)
{
    _numMipmapLevels = numMipmapLevels;
    _internalFormat = internalFormat;
    _width = width;
    _height = height;
    _depth = depth;
    _border = border;
    computeSize();
}

bool Texture::TextureProfile::match(GLenum target, GLint numMipmapLevels, GLenum internalFormat, GLsizei width,
                                    GLsizei height, GLsizei depth, GLint border) const
{
    return fieldsOf(*this) == std::tie(target, numMipmapLevels, internalFormat, width, height, depth, border);
}

void Texture::TextureProfile::computeSize()
{
    _size = Image::computeImageSizeInBytes(_width, _height, _depth, _internalFormat,
                                           Image::computeFormatDataType(_internalFormat));
    if (_target == GL_TEXTURE_CUBE_MAP) _size *= 6;
    if (_numMipmapLevels > 1) _size += _size / 3;
}

Texture::TextureObject::TextureObject(Texture* texture, GLuint id, const TextureProfile& profile)
    : _id(id), _profile(profile), _texture(texture), _boundTarget(profile._target)
{}

Texture::TextureObject::TextureObject(Texture* texture, GLuint id, GLenum target)
    : TextureObject(texture, id, TextureProfile(target))
{}

Texture::TextureObject::TextureObject(Texture* texture, GLuint id, GLenum target, GLint numMipmapLevels,
                                      GLenum internalFormat, GLsizei width, GLsizei height, GLsizei depth, GLint border)
    : TextureObject(texture, id, TextureProfile(target, numMipmapLevels, internalFormat, width, height, depth, border))
{}

Texture::TextureObject::~TextureObject()
{
    release();
    delete _sampling;
}

bool Texture::TextureObject::match(GLenum target, GLint numMipmapLevels, GLenum internalFormat, GLsizei width,
                                   GLsizei height, GLsizei depth, GLint border) const
{
    return isReusable() && _profile.match(target, numMipmapLevels, internalFormat, width, height, depth, border);
}

void Texture::TextureObject::setAllocated(GLint numMipmapLevels, GLenum internalFormat, GLsizei width, GLsizei height,
                                          GLsizei depth, GLint border)
{
    _allocated = true;
    _profile.set(numMipmapLevels, internalFormat, width, height, depth, border);
}

void Texture::TextureObject::release()
{
    if (_manager) _manager->release(*this);
}

struct TextureObjectManager::Registry
{
    std::mutex mutex;
    std::unordered_set<Texture::TextureObject*> objects;
};

TextureObjectManager::TextureObjectManager(unsigned int contextID)
    : GraphicsObjectManager("TextureObjectManager", contextID), _registry(new Registry)
{}

TextureObjectManager::~TextureObjectManager() { delete _registry; }

unsigned int TextureObjectManager::getNumberActiveTextureObjects() const
{
    const std::lock_guard lock(_registry->mutex);
    return static_cast<unsigned int>(_registry->objects.size());
}

unsigned int TextureObjectManager::getCurrTexturePoolSize() const
{
    const std::lock_guard lock(_registry->mutex);
    unsigned int bytes = 0;
    for (const Texture::TextureObject* object : _registry->objects) bytes += object->size();
    return bytes;
}

ref_ptr<Texture::TextureObject> TextureObjectManager::generateTextureObject(const Texture* texture, GLenum target)
{
    return generateTextureObject(texture, target, 0, 0, 0, 0, 0, 0);
}

ref_ptr<Texture::TextureObject> TextureObjectManager::generateTextureObject(const Texture* texture, GLenum target,
                                                                            GLint numMipmapLevels,
                                                                            GLenum internalFormat, GLsizei width,
                                                                            GLsizei height, GLsizei depth, GLint border)
{
    GLuint name = 0;
    glGenTextures(1, &name);
    ref_ptr<Texture::TextureObject> object = new Texture::TextureObject(
        const_cast<Texture*>(texture), name, target, numMipmapLevels, internalFormat, width, height, depth, border);
    object->_boundTarget = textures::contextTarget(*GLExtensions::Get(_contextID, true), target);
    object->_manager = this;

    const std::lock_guard lock(_registry->mutex);
    _registry->objects.insert(object.get());
    return object;
}

void TextureObjectManager::release(Texture::TextureObject& object)
{
    const std::lock_guard lock(_registry->mutex);
    if (_registry->objects.erase(&object)) gl::deleteLater(_contextID, gl::ObjectKind::Texture, object._id);
    object._id = 0;
    object._allocated = false;
}

void TextureObjectManager::forgetAll(bool deleteNames)
{
    const std::lock_guard lock(_registry->mutex);
    for (Texture::TextureObject* object : _registry->objects)
    {
        if (deleteNames) glDeleteTextures(1, &object->_id);
        object->_id = 0;
        object->_allocated = false;
    }
    _registry->objects.clear();
}

void TextureObjectManager::deleteAllGLObjects() { forgetAll(true); }
void TextureObjectManager::discardAllGLObjects() { forgetAll(false); }

void TextureObjectManager::reportStats(std::ostream& out)
{
    out << "Context " << _contextID << " has " << getNumberActiveTextureObjects() << " textures of about "
        << getCurrTexturePoolSize() << " bytes.\n";
}

ref_ptr<Texture::TextureObject> Texture::generateTextureObject(const Texture* texture, unsigned int contextID,
                                                               GLenum target)
{
    return osg::get<TextureObjectManager>(contextID)->generateTextureObject(texture, target);
}

ref_ptr<Texture::TextureObject> Texture::generateTextureObject(const Texture* texture, unsigned int contextID,
                                                               GLenum target, GLint numMipmapLevels,
                                                               GLenum internalFormat, GLsizei width, GLsizei height,
                                                               GLsizei depth, GLint border)
{
    return osg::get<TextureObjectManager>(contextID)->generateTextureObject(
        texture, target, numMipmapLevels, internalFormat, width, height, depth, border);
}

Texture::TextureObject* Texture::generateAndAssignTextureObject(unsigned int contextID, GLenum target) const
{
    return generateAndAssignTextureObject(contextID, target, 0, 0, 0, 0, 0, 0);
}

Texture::TextureObject* Texture::generateAndAssignTextureObject(unsigned int contextID, GLenum target,
                                                                GLint numMipmapLevels, GLenum internalFormat,
                                                                GLsizei width, GLsizei height, GLsizei depth,
                                                                GLint border) const
{
    _textureObjectBuffer[contextID] =
        generateTextureObject(this, contextID, target, numMipmapLevels, internalFormat, width, height, depth, border);
    return getTextureObject(contextID);
}
} // namespace osg
