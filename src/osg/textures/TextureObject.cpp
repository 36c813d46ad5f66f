#include <osg/Texture>

#include "TextureLoader.h"

#include <osg/ContextData>

#include <algorithm>
#include <tuple>
#include <utility>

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
    if (_manager) _manager->orphan(*this);
}

TextureObjectManager::TextureObjectManager(unsigned int contextID) : GLObjectPool("TextureObjectManager", contextID) {}

TextureObjectManager::~TextureObjectManager() = default;

unsigned int TextureObjectManager::getNumberActiveTextureObjects() const { return countActive(); }

unsigned int TextureObjectManager::getCurrTexturePoolSize() const { return countBytes(); }

ref_ptr<Texture::TextureObject> TextureObjectManager::generateTextureObject(const Texture* texture, GLenum target)
{
    return generateTextureObject(texture, target, 0, 0, 0, 0, 0, 0);
}

ref_ptr<Texture::TextureObject> TextureObjectManager::generateTextureObject(const Texture* texture, GLenum target,
                                                                            GLint numMipmapLevels,
                                                                            GLenum internalFormat, GLsizei width,
                                                                            GLsizei height, GLsizei depth, GLint border)
{
    ref_ptr<Texture::TextureObject> object = new Texture::TextureObject(
        const_cast<Texture*>(texture), 0, target, numMipmapLevels, internalFormat, width, height, depth, border);
    object->_boundTarget = textures::contextTarget(*GLExtensions::Get(_contextID, true), target);
    object->_manager = this;
    object->_id = adopt(*object);
    return object;
}

GLuint TextureObjectManager::createName()
{
    GLuint name = 0;
    glGenTextures(1, &name);
    return name;
}

void TextureObjectManager::deleteName(GLuint name) { glDeleteTextures(1, &name); }

unsigned int TextureObjectManager::sizeOf(const GraphicsObject& object) const
{
    return static_cast<const Texture::TextureObject&>(object).size();
}

GLuint TextureObjectManager::takeName(GraphicsObject& object)
{
    auto& texture = static_cast<Texture::TextureObject&>(object);
    texture._allocated = false;
    return std::exchange(texture._id, 0);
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
