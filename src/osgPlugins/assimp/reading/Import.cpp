#include "Import.h"

#include "AssimpLog.h"
#include "Companions.h"

#include "osgPlugins/assimp/ClassicLocale.h"
#include "osgPlugins/assimp/text/TextLines.h"

#include <osgDB/FileNameUtils>

#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

namespace osgPlugins::models
{
namespace
{
/// Deeper graphs would overflow the stack of whatever traverses them.
constexpr int deepestNode = 1000;

/// All that Assimp sees of files.
class ModelFiles : public Assimp::IOSystem
{
public:
    explicit ModelFiles(const Job& job) : _job(job) {}

    void provide(const std::string& name, std::string bytes) { _files[name] = std::move(bytes); }

    bool Exists(const char* name) const override { return find(name).has_value(); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char*) override
    {
        const std::optional<std::string>& bytes = find(name);
        if (!bytes) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }

private:
    const std::optional<std::string>& find(const std::string& name) const
    {
        const auto [file, isNew] = _files.try_emplace(name);
        if (isNew) file->second = readCompanion(name, _job);
        return file->second;
    }

    const Job& _job;
    mutable std::map<std::string, std::optional<std::string>> _files;
};

std::string tidied(std::string bytes, const Job& job, MaterialLibrary& objMaterials)
{
    if (bytes.empty()) throw ModelError("the file is empty");
    switch (job.format)
    {
    case Format::Obj: return tidyObj(std::move(bytes), job, objMaterials);
    case Format::Stl: return tidyStl(std::move(bytes));
    case Format::Ply: return tidyPly(std::move(bytes), job);
    case Format::Collada: return job.extension == "dae" ? tidyCollada(std::move(bytes)) : bytes;
    case Format::Gltf: return tidyGltf(decodedText(std::move(bytes)), job);
    case Format::Fbx: return decodedText(std::move(bytes));
    default: return bytes;
    }
}

/// Whether a COLLADA file can have animations or skins. Assimp drops those that it cannot match to a node.
bool mayMove(const std::string& text, const Job& job)
{
    return job.extension == "zae" || text.find("<channel") != text.npos || text.find("<skin") != text.npos;
}

/// Left to itself, Assimp offers a damaged file to the readers of some forty other formats, and loses the cause.
void keepOneReader(Assimp::Importer& importer, const std::string& name)
{
    std::vector<Assimp::BaseImporter*> readers, candidates;
    for (std::size_t i = 0; i < importer.GetImporterCount(); ++i)
    {
        std::set<std::string> served;
        readers.emplace_back(importer.GetImporter(i))->GetExtensionList(served);
        if (served.contains(osgDB::getFileExtension(name))) candidates.push_back(readers.back());
    }
    if (candidates.empty()) throw ModelError("this build of Assimp cannot read the format");

    // glTF has a reader for each version, and the newest comes last.
    const auto chosen = std::find_if(candidates.begin(), candidates.end() - 1, [&](const auto* reader) {
        return reader->CanRead(name, importer.GetIOHandler(), true);
    });
    for (Assimp::BaseImporter* reader : readers)
        if (reader != *chosen && importer.UnregisterLoader(reader) == aiReturn_SUCCESS) delete reader;
}

void checkMesh(const aiMesh* mesh, const aiScene& scene)
{
    if (!mesh) throw ModelError("a mesh is missing");
    const auto require = [&](bool holds, const char* fault) {
        if (!holds) throw ModelError("the mesh \"" + std::string(mesh->mName.C_Str()) + "\" " + fault);
    };
    require(mesh->mVertices || mesh->mNumVertices == 0, "has no positions");
    require(mesh->mMaterialIndex < scene.mNumMaterials, "refers to a material that the file lacks");
    require(mesh->mFaces || mesh->mNumFaces == 0, "has no faces");
    for (const aiFace& face : all(mesh->mFaces, mesh->mNumFaces))
    {
        require(face.mIndices && face.mNumIndices > 0, "has a face with no vertices");
        for (const unsigned index : all(face.mIndices, face.mNumIndices))
            require(index < mesh->mNumVertices, "has a face with a vertex that the file lacks");
    }
    for (const aiBone* bone : all(mesh->mBones, mesh->mNumBones))
        for (const aiVertexWeight& weight : all(bone->mWeights, bone->mNumWeights))
            require(weight.mVertexId < mesh->mNumVertices, "has a weight for a vertex that the file lacks");
    for (const aiAnimMesh* target : all(mesh->mAnimMeshes, mesh->mNumAnimMeshes))
        require(target && target->mNumVertices == mesh->mNumVertices, "has a morph target of another size");
}

void checkNode(const aiNode* node, const aiScene& scene, int depth)
{
    if (!node) throw ModelError("the file has no scene");
    if (depth > deepestNode) throw ModelError("nodes are nested more than " + std::to_string(deepestNode) + " deep");
    for (const unsigned mesh : all(node->mMeshes, node->mNumMeshes))
        if (mesh >= scene.mNumMeshes) throw ModelError("a node refers to a mesh that the file lacks");
    for (const aiNode* child : all(node->mChildren, node->mNumChildren)) checkNode(child, scene, depth + 1);
}
} // namespace

Import::Import(std::string bytes, const Job& forJob) : job(forJob)
{
    const ClassicLocale locale;
    const AssimpLog log(job);
    // Assimp gets no folder, which leaves the search for other files to osgDB.
    const std::string name =
        osgDB::getStrippedName(job.fileName) + '.' + (job.format == Format::Stl ? "stl" : job.extension);
    auto* files = new ModelFiles(job);
    _importer.SetIOHandler(files);
    std::string text = tidied(std::move(bytes), job, objMaterials);
    const bool needsUniqueNames = job.format == Format::Collada && mayMove(text, job);
    files->provide(name, std::move(text));
    files->provide(materialLibraryName, objMaterials.text);

    keepOneReader(_importer, name);
    _importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    _importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    _importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    read(name);
    if (needsUniqueNames && std::ranges::any_of(_nodes, [&](const auto& node) { return _nodes.count(node.first) > 1; }))
    {
        // Unlike names, ids are unique.
        _importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, false);
        read(name);
    }
    log.report();
    if (const std::string target = ambiguousTarget(); !target.empty())
        job.warn("several nodes are named \"" + target +
                 "\", so skins and animations use the first; rename the others");
}

void Import::read(const std::string& name)
{
    if (!_importer.ReadFile(name, 0)) throw ModelError(std::string(osg::text::trimmed(_importer.GetErrorString())));

    // Assimp's own validation refuses point clouds, and files that hold only an animation.
    checkNode(scene().mRootNode, scene(), 0);
    for (const aiMesh* mesh : all(scene().mMeshes, scene().mNumMeshes)) checkMesh(mesh, scene());
    if (!_importer.ApplyPostProcessing(aiProcess_Triangulate)) throw ModelError(_importer.GetErrorString());
    _nodes.clear();
    index(*scene().mRootNode);
}

void Import::index(const aiNode& node)
{
    _nodes.emplace(node.mName.C_Str(), &node);
    for (const aiNode* child : all(node.mChildren, node.mNumChildren)) index(*child);
}

const aiNode* Import::nodeNamed(const std::string& name) const
{
    const auto first = _nodes.lower_bound(name);
    return first != _nodes.end() && first->first == name ? first->second : nullptr;
}

std::string Import::ambiguousTarget() const
{
    for (const aiMesh* mesh : all(scene().mMeshes, scene().mNumMeshes))
        for (const aiBone* bone : all(mesh->mBones, mesh->mNumBones))
            if (_nodes.count(bone->mName.C_Str()) > 1) return bone->mName.C_Str();
    for (const aiAnimation* animation : all(scene().mAnimations, scene().mNumAnimations))
        for (const aiNodeAnim* track : all(animation->mChannels, animation->mNumChannels))
            if (_nodes.count(track->mNodeName.C_Str()) > 1) return track->mNodeName.C_Str();
    return {};
}
} // namespace osgPlugins::models
