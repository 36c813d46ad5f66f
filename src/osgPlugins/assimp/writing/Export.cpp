#include "Export.h"

#include "osgPlugins/assimp/ClassicLocale.h"

#include <osgDB/Registry>

#include <assimp/Exporter.hpp>
#include <assimp/config.h>

#include <cstring>
#include <span>
#include <sstream>

namespace osgPlugins::models
{
namespace
{
/// An array for Assimp to own, or null if there are no items.
template<class Range, class Convert> auto* arrayOf(Range&& items, Convert convert)
{
    using Item = std::remove_cvref_t<decltype(convert(*items.begin()))>;
    Item* array = items.empty() ? nullptr : new Item[items.size()];
    std::ranges::transform(items, array, convert);
    return array;
}

aiVector3D toAssimp(const osg::Vec3& v) { return {v.x(), v.y(), v.z()}; }

aiMesh* newMesh(const Mesh& from)
{
    auto mesh = std::make_unique<aiMesh>();
    mesh->mName = aiString(from.name);
    mesh->mMaterialIndex = unsigned(from.look);
    mesh->mNumVertices = unsigned(from.positions.size());
    mesh->mVertices = arrayOf(from.positions, toAssimp);
    mesh->mNormals = arrayOf(from.normals, toAssimp);
    mesh->mColors[0] = arrayOf(from.colors, [](const osg::Vec4& c) { return aiColor4D(c.r(), c.g(), c.b(), c.a()); });
    mesh->mTextureCoords[0] = arrayOf(from.uvs, [](const osg::Vec2& uv) { return aiVector3D(uv.x(), uv.y(), 0); });
    mesh->mNumUVComponents[0] = from.uvs.empty() ? 0 : 2;

    const unsigned corners = from.cornersPerFace();
    mesh->mPrimitiveTypes = AI_PRIMITIVE_TYPE_FOR_N_INDICES(corners);
    mesh->mNumFaces = unsigned(from.indices.size() / corners);
    mesh->mFaces = new aiFace[mesh->mNumFaces];
    for (std::size_t face = 0; face < mesh->mNumFaces; ++face)
    {
        mesh->mFaces[face].mNumIndices = corners;
        mesh->mFaces[face].mIndices = arrayOf(std::span(&from.indices[face * corners], corners), std::identity());
    }
    return mesh.release();
}

aiNode* newNode(const Part& part, aiNode* parent)
{
    auto node = std::make_unique<aiNode>(part.name);
    node->mParent = parent;
    for (unsigned i = 0; i < 16; ++i) node->mTransformation[i % 4][i / 4] = ai_real(part.matrix.ptr()[i]);
    node->mMeshes = arrayOf(part.meshes, [](std::size_t mesh) { return unsigned(mesh); });
    node->mNumMeshes = unsigned(part.meshes.size());
    node->mChildren = arrayOf(part.children, [&](const Part& child) { return newNode(child, node.get()); });
    node->mNumChildren = unsigned(part.children.size());
    return node.release();
}

/// One of Assimp's exporters, without the steps that it is registered with. Those join vertices that differ only in
/// colour, and refuse a point cloud.
Assimp::Exporter::ExportFormatEntry plainExporter(const Assimp::Exporter& exporter, std::string_view id)
{
    using Entry = Assimp::Exporter::ExportFormatEntry;
    static_assert(std::is_standard_layout_v<Entry> && offsetof(Entry, mDescription) == 0);
    for (std::size_t i = 0; i < exporter.GetExportFormatCount(); ++i)
        if (const aiExportFormatDesc* format = exporter.GetExportFormatDescription(i); format->id == id)
            return {"plain", "", format->fileExtension, reinterpret_cast<const Entry*>(format)->mExportFunction};
    throw ModelError("this build of Assimp cannot write the format");
}

std::string bytesOf(const aiExportDataBlob& blob) { return {static_cast<const char*>(blob.data), blob.size}; }
} // namespace

Export::Export(const Model& model)
{
    _scene->mMeshes = arrayOf(model.meshes, newMesh);
    _scene->mNumMeshes = unsigned(model.meshes.size());
    _scene->mMaterials = arrayOf(model.looks, [](const Look&) { return new aiMaterial; });
    _scene->mNumMaterials = unsigned(model.looks.size());
    _scene->mRootNode = newNode(model.root, nullptr);
}

std::string Export::embed(const std::string& png)
{
    aiTexture& texture = *_textures.emplace_back(std::make_unique<aiTexture>());
    texture.mWidth = unsigned(png.size());
    texture.pcData = new aiTexel[png.size() / sizeof(aiTexel) + 1];
    std::memcpy(static_cast<void*>(texture.pcData), png.data(), png.size());
    std::ranges::copy("png", texture.achFormatHint);
    return AI_EMBEDDED_TEXNAME_PREFIX + std::to_string(_textures.size() - 1);
}

std::string Export::run(std::string_view exporterId, const std::string& name, Companions& companions)
{
    _scene->mTextures = arrayOf(_textures, [](std::unique_ptr<aiTexture>& texture) { return texture.release(); });
    _scene->mNumTextures = unsigned(_textures.size());

    const ClassicLocale locale;
    Assimp::Exporter exporter;
    exporter.RegisterExporter(plainExporter(exporter, exporterId));
    Assimp::ExportProperties properties;
    properties.SetPropertyString(AI_CONFIG_EXPORT_BLOB_NAME, name);
    const aiExportDataBlob* first = exporter.ExportToBlob(_scene.get(), "plain", 0, &properties);
    if (!first) throw ModelError(exporter.GetErrorString());
    for (const aiExportDataBlob* blob = first->next; blob; blob = blob->next)
        companions[blob->name.C_Str()] = bytesOf(*blob);
    return bytesOf(*first);
}

std::string asPng(const osg::Image& image, const Job& job)
{
    std::ostringstream bytes;
    const osgDB::ReaderWriter* png = osgDB::Registry::instance()->getReaderWriterForExtension("png");
    const osgDB::ReaderWriter::WriteResult result =
        png ? png->writeImage(image, bytes, job.options.get()) : std::string("there is no plugin for .png files");
    if (result.success()) return std::move(bytes).str();
    job.warn("the texture \"" + image.getFileName() + "\" is left out: " + result.statusMessage());
    return {};
}
} // namespace osgPlugins::models
