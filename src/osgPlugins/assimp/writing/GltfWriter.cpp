#include "Export.h"

#include "osgPlugins/assimp/DataUri.h"

#include <osgDB/ConvertUTF>

#include <assimp/GltfMaterial.h>

#include <limits>

namespace osgPlugins::models
{
namespace
{
/// JSON must be UTF-8, and the way there and back drops a name that is not.
std::string validText(const std::string& name) { return osgDB::convertUTF16toUTF8(osgDB::convertUTF8toUTF16(name)); }

osg::Vec4 gltfColor(osg::Vec4 color)
{
    for (int i = 0; i < 4; ++i) color[i] = color[i] > 0 ? std::min(color[i], 1.0f) : 0;
    return toLinear(color);
}

int mapModeOf(osg::Texture::WrapMode mode)
{
    if (mode == osg::Texture::MIRROR) return aiTextureMapMode_Mirror;
    return mode == osg::Texture::REPEAT ? aiTextureMapMode_Wrap : aiTextureMapMode_Clamp;
}

class GltfMaterials
{
public:
    GltfMaterials(Export& scene, const Job& job) : _scene(scene), _job(job) {}

    void describe(const Look& look, aiMaterial& material)
    {
        const bool shines = look.specular.r() + look.specular.g() + look.specular.b() > 0;
        const std::string alphaMode = look.isBlended ? "BLEND" : look.alphaCutoff ? "MASK" : "OPAQUE";
        setProperty(validText(look.name), material, AI_MATKEY_NAME);
        setProperty(gltfColor(look.diffuse), material, AI_MATKEY_BASE_COLOR);
        setProperty(gltfColor(look.emission), material, AI_MATKEY_COLOR_EMISSIVE);
        setProperty(0.0f, material, AI_MATKEY_METALLIC_FACTOR);
        setProperty(shines ? roughnessOf(look.shininess) : 1.0f, material, AI_MATKEY_ROUGHNESS_FACTOR);
        setProperty(alphaMode, material, AI_MATKEY_GLTF_ALPHAMODE);
        if (alphaMode == "MASK") setProperty(look.alphaCutoff.value_or(0), material, AI_MATKEY_GLTF_ALPHACUTOFF);
        setProperty(int(!look.isCulled), material, AI_MATKEY_TWOSIDED);
        if (look.isUnlit) setProperty(int(aiShadingMode_Unlit), material, AI_MATKEY_SHADING_MODEL);
        if (look.texture) addTexture(*look.texture, material);
    }

private:
    using Sampling = std::array<int, 4>;

    void addTexture(const osg::Texture& texture, aiMaterial& material)
    {
        const bool isBlocky = texture.getFilter(osg::Texture::MAG_FILTER) == osg::Texture::NEAREST;
        const Sampling sampling{mapModeOf(texture.getWrap(osg::Texture::WRAP_S)),
                                mapModeOf(texture.getWrap(osg::Texture::WRAP_T)), isBlocky ? GL_NEAREST : GL_LINEAR,
                                texture.getFilter(osg::Texture::MIN_FILTER)};
        // Assimp writes one sampler for each image.
        const auto [entry, isNew] = _names.try_emplace({texture.getImage(0), sampling});
        if (const std::string png = isNew ? asPng(*texture.getImage(0), _job) : ""; !png.empty())
            entry->second = _scene.embed(png);
        if (entry->second.empty()) return;

        constexpr aiTextureType type = aiTextureType_BASE_COLOR;
        setProperty(entry->second, material, AI_MATKEY_TEXTURE(type, 0));
        setProperty(sampling[0], material, AI_MATKEY_MAPPINGMODE_U(type, 0));
        setProperty(sampling[1], material, AI_MATKEY_MAPPINGMODE_V(type, 0));
        setProperty(sampling[2], material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0));
        setProperty(sampling[3], material, AI_MATKEY_GLTF_MAPPINGFILTER_MIN(type, 0));
    }

    Export& _scene;
    const Job& _job;
    std::map<std::pair<const osg::Image*, Sampling>, std::string> _names;
};

void makeNamesValid(Part& part)
{
    part.name = validText(part.name);
    for (Part& child : part.children) makeNamesValid(child);
}

std::string exportGltf(Model& model, const char* exporterId, const Job& job, Companions& companions)
{
    if (!job.has("noRotation")) model.root.matrix = zUpToYUp;
    makeNamesValid(model.root);
    for (Mesh& mesh : model.meshes)
    {
        mesh.name = validText(mesh.name);
        std::ranges::replace(mesh.normals, osg::Vec3(), osg::Z_AXIS);
        for (osg::Vec4& color : mesh.colors) color = gltfColor(color);
    }
    Export scene(model);
    GltfMaterials materials(scene, job);
    for (std::size_t look = 0; look < model.looks.size(); ++look)
        materials.describe(model.looks[look], scene.material(look));
    return scene.run(exporterId, "model." + job.extension, companions);
}
} // namespace

std::string writeGlb(Model model, const Job& job, Companions*)
{
    Companions none;
    return exportGltf(model, "glb2", job, none);
}

/// The buffer goes into the text, so that the file stands alone and can be written to a stream.
std::string writeGltf(Model model, const Job& job, Companions*)
{
    Companions buffers;
    std::string text = exportGltf(model, "gltf2", job, buffers);
    for (const auto& [name, bytes] : buffers)
    {
        if (bytes.size() > std::size_t(std::numeric_limits<int>::max()) / 2)
            throw ModelError("the scene is too large for .gltf; write it as .glb");
        const std::string key = R"("uri": ")";
        const std::size_t at = text.find(key + name + '"');
        if (at == text.npos) throw ModelError("Assimp wrote a buffer that the file does not name");
        text.replace(at + key.size(), name.size(), dataUriOf(bytes));
    }
    return text;
}
} // namespace osgPlugins::models
