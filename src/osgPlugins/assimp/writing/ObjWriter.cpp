#include "Export.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>

namespace osgPlugins::models
{
namespace
{
/// The name with nothing in it that could end a line or a word, start a comment or join two lines.
std::string asOneWord(std::string name)
{
    std::ranges::replace_if(
        name, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
    return name;
}

/// Describes the looks for the MTL file, and saves the images that it cannot refer to where they are.
class ObjMaterials
{
public:
    ObjMaterials(std::string stem, const Job& job, Companions& companions)
        : _job(job), _companions(companions), _stem(std::move(stem))
    {}

    void describe(const Look& look, aiMaterial& material)
    {
        const std::string wanted = look.name.empty() ? "material" : asOneWord(look.name.substr(0, 256));
        std::string name = wanted;
        while (!_names.insert(name).second) name = wanted + '_' + std::to_string(++_renamed);

        setProperty(name, material, AI_MATKEY_NAME);
        setProperty(look.ambient, material, AI_MATKEY_COLOR_AMBIENT);
        setProperty(look.diffuse, material, AI_MATKEY_COLOR_DIFFUSE);
        setProperty(look.specular, material, AI_MATKEY_COLOR_SPECULAR);
        setProperty(look.emission, material, AI_MATKEY_COLOR_EMISSIVE);
        setProperty(look.diffuse.a(), material, AI_MATKEY_OPACITY);
        // With an exponent of 0, Assimp writes the lighting model that has no highlight.
        setProperty(std::max(look.shininess / shininessPerNs, 1e-6f), material, AI_MATKEY_SHININESS);
        if (const std::string map = look.texture ? mapOf(*look.texture) : ""; !map.empty())
            setProperty(map, material, AI_MATKEY_TEXTURE_DIFFUSE(0));
    }

private:
    std::string mapOf(const osg::Texture& texture)
    {
        const auto [image, isNew] = _images.try_emplace(texture.getImage(0));
        if (isNew) image->second = store(*image->first);
        const auto repeats = [&](auto axis) {
            return texture.getWrap(axis) == osg::Texture::REPEAT || texture.getWrap(axis) == osg::Texture::MIRROR;
        };
        if (image->second.empty() || repeats(osg::Texture::WRAP_S) || repeats(osg::Texture::WRAP_T))
            return image->second;
        return "-clamp on " + image->second;
    }

    std::string store(const osg::Image& image)
    {
        const std::string& own = image.getFileName();
        const std::string path =
            osgDB::isAbsolutePath(own) ? own : osgDB::concatPaths(osgDB::getFilePath(_job.fileName), own);
        const bool isPlainName = own == asOneWord(own) && !own.starts_with('-') && own.size() < MAXLEN / 2;
        if (isPlainName && osgDB::fileType(path) == osgDB::REGULAR_FILE && !_job.has("OutputTextureFiles")) return own;

        std::string bytes = asPng(image, _job);
        if (bytes.empty()) return {};
        std::string name = _stem + '_' + std::to_string(_images.size()) + ".png";
        _companions[name] = std::move(bytes);
        return name;
    }

    const Job& _job;
    Companions& _companions;
    const std::string _stem;
    std::set<std::string> _names;
    int _renamed = 0;
    std::map<const osg::Image*, std::string> _images;
};

/// If any vertex has a colour then all are written with one, which must show what the material did.
void colorAllOrNone(Model& model)
{
    if (std::ranges::all_of(model.meshes, [](const Mesh& mesh) { return mesh.colors.empty(); })) return;
    for (Mesh& mesh : model.meshes) mesh.colors.resize(mesh.positions.size(), white);
}

/// Assimp writes "1/" for a corner that has only a position, which some readers refuse.
void dropBareSlashes(std::string& text)
{
    std::size_t size = 0;
    for (std::size_t i = 0; i < text.size(); ++i)
        if (text[i] != '/' || (text[i + 1] != ' ' && text[i + 1] != '\n')) text[size++] = text[i];
    text.resize(size);
}
} // namespace

std::string writeObj(Model model, const Job& job, Companions* companions)
{
    model.flatten(job.has("noRotation") ? osg::Matrix() : zUpToYUp);
    colorAllOrNone(model);
    for (Mesh& mesh : model.meshes) mesh.name = mesh.name.empty() ? "mesh" : asOneWord(mesh.name);

    Export scene(model);
    const std::string stem = asOneWord(osgDB::getStrippedName(job.fileName));
    Companions none;
    const bool hasLibrary = companions && std::ranges::any_of(model.looks, &Look::isGiven);
    ObjMaterials materials(stem, job, hasLibrary ? *companions : none);
    for (std::size_t look = 0; hasLibrary && look < model.looks.size(); ++look)
        materials.describe(model.looks[look], scene.material(look));

    std::string text = scene.run(hasLibrary ? "obj" : "objnomtl", stem + ".obj", hasLibrary ? *companions : none);
    dropBareSlashes(text);
    return text;
}
} // namespace osgPlugins::models
