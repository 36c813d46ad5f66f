#include "GltfDocument.h"

#include "osgPlugins/ByteOrder.h"
#include "osgPlugins/assimp/DataUri.h"
#include "osgPlugins/assimp/reading/Companions.h"

#include <osg/GL>

namespace osgPlugins::models
{
namespace
{
/// A .glb file starts with its magic, version and size. Each chunk starts with its size and type.
constexpr std::size_t glbHeaderSize = 12, chunkHeaderSize = 8;

/// Takes the first chunk off the front, and gives its contents.
std::string_view takeChunk(std::string_view& chunks)
{
    if (chunks.size() < chunkHeaderSize) throw ModelError("the file ends before one of its chunks");
    const std::string_view contents = chunks.substr(chunkHeaderSize, numberIn(chunks.substr(0, 4)));
    chunks.remove_prefix(chunkHeaderSize + contents.size());
    return contents;
}

std::size_t componentsOf(const std::string& type)
{
    if (type == "SCALAR") return 1;
    if (type == "VEC3" || type == "VEC4") return std::size_t(type.back() - '0');
    throw ModelError("an animation has keys of the type " + type);
}

std::size_t sizeOfComponent(int type)
{
    if (type == GL_BYTE || type == GL_UNSIGNED_BYTE) return 1;
    if (type == GL_SHORT || type == GL_UNSIGNED_SHORT) return 2;
    if (type == GL_FLOAT) return 4;
    throw ModelError("an animation has keys of the component type " + std::to_string(type));
}

float componentIn(std::string_view bytes, int type)
{
    const auto bits = std::uint32_t(numberIn(bytes));
    switch (type)
    {
    case GL_BYTE: return std::max(float(std::int8_t(bits)) / 127, -1.0f);
    case GL_UNSIGNED_BYTE: return float(bits) / 255;
    case GL_SHORT: return std::max(float(std::int16_t(bits)) / 32767, -1.0f);
    case GL_UNSIGNED_SHORT: return float(bits) / 65535;
    default: return std::bit_cast<float>(bits);
    }
}

std::string_view fromOffset(std::string_view bytes, const Json& owner)
{
    return bytes.substr(std::min(owner.value("byteOffset", std::size_t(0)), bytes.size()));
}
} // namespace

GltfDocument::GltfDocument(std::string_view file, const Job& job) : _job(job), _isBinary(file.starts_with("glTF"))
{
    if (_isBinary) _laterChunks = file.substr(std::min(glbHeaderSize, file.size()));
    json = Json::parse(_isBinary ? takeChunk(_laterChunks) : file, nullptr, false);
}

std::string_view GltfDocument::bufferAt(std::size_t index)
{
    if (const auto known = _buffers.find(index); known != _buffers.end()) return known->second;
    const std::string uri = json.at("buffers").at(index).value("uri", "");
    if (std::string_view chunks = _laterChunks; uri.empty()) return takeChunk(chunks);

    std::optional<std::string> bytes = uri.starts_with("data:") ? bytesOfDataUri(uri) : readCompanion(uri, _job);
    if (!bytes) throw ModelError("the buffer \"" + uri + "\" cannot be found");
    return _buffers[index] = std::move(*bytes);
}

std::vector<float> GltfDocument::valuesOf(const Json& accessor)
{
    const Json& view = json.at("bufferViews").at(accessor.at("bufferView").get<std::size_t>());
    const std::string_view inView = fromOffset(bufferAt(view.at("buffer")), view).substr(0, view.at("byteLength"));
    const std::string_view bytes = fromOffset(inView, accessor);

    const int type = accessor.at("componentType");
    const std::size_t count = accessor.at("count"), size = sizeOfComponent(type);
    const std::size_t width = size * componentsOf(accessor.at("type"));
    const std::size_t stride = std::max(width, view.value("byteStride", std::size_t(0)));
    if (count == 0 || bytes.size() < width || count - 1 > (bytes.size() - width) / stride)
        throw ModelError("an animation's keys do not lie within their buffer");

    std::vector<float> values;
    for (std::size_t element = 0; element < count; ++element)
        for (std::size_t at = 0; at < width; at += size)
            values.push_back(componentIn(bytes.substr(element * stride + at, size), type));
    return values;
}

std::size_t GltfDocument::addAccessor(const std::string& type, std::span<const float> values)
{
    Json& views = json.at("bufferViews");
    views.push_back({{"buffer", json.at("buffers").size()},
                     {"byteOffset", _addedBuffer.size()},
                     {"byteLength", values.size_bytes()}});
    for (const float value : values) appendNumber(_addedBuffer, std::bit_cast<std::uint32_t>(value), sizeof(value));

    Json& accessors = json.at("accessors");
    accessors.push_back({{"bufferView", views.size() - 1},
                         {"componentType", GL_FLOAT},
                         {"count", values.size() / componentsOf(type)},
                         {"type", type}});
    return accessors.size() - 1;
}

std::string GltfDocument::finish()
{
    if (!_addedBuffer.empty())
        json.at("buffers").push_back({{"byteLength", _addedBuffer.size()}, {"uri", dataUriOf(_addedBuffer)}});
    std::string text = json.dump();
    if (!_isBinary) return text;

    text.append((4 - text.size() % 4) % 4, ' ');
    std::string file = "glTF";
    for (const std::size_t number :
         {std::size_t(2), glbHeaderSize + chunkHeaderSize + text.size() + _laterChunks.size(), text.size()})
        appendNumber(file, number, 4);
    return file.append("JSON").append(text).append(_laterChunks);
}
} // namespace osgPlugins::models
