#pragma once

#include "osgPlugins/assimp/Job.h"

#include <nlohmann/json.hpp>

#include <map>
#include <span>

namespace osgPlugins::models
{
using Json = nlohmann::json;

/// The JSON and the buffers of a .gltf or .glb file, for editing. Faults throw ModelError or Json::exception.
class GltfDocument
{
public:
    /// The file's bytes must outlive it.
    GltfDocument(std::string_view file, const Job& job);

    /// Anything but an object if the file is not well formed.
    Json json;

    /// Whole numbers are normalised. The accessor must not be sparse.
    std::vector<float> valuesOf(const Json& accessor);
    /// Gives the new accessor's index.
    std::size_t addAccessor(const std::string& type, std::span<const float> values);

    /// The edited file, in the form that it came in. Call it once.
    std::string finish();

private:
    std::string_view bufferAt(std::size_t index);

    const Job& _job;
    bool _isBinary;
    std::string_view _laterChunks;
    std::map<std::size_t, std::string> _buffers;
    std::string _addedBuffer;
};
} // namespace osgPlugins::models
