extends PanelContainer
## The language, and the server through which Wren can answer.

## The player is done here.
signal closed


func _init() -> void:
	HeartstringsModelSettings.file = Preferences.folder.path_join("model.cfg")


func _ready() -> void:
	if Preferences.read("language"):
		TranslationServer.set_locale(Preferences.read("language"))


## Labels the language button, and focuses it.
func open() -> void:
	%Language.text = "English" if _is_spanish() else "Español"
	%Language.grab_focus()


func _is_spanish() -> bool:
	return TranslationServer.get_locale().begins_with("es")


func _switch_language() -> void:
	var language := "en" if _is_spanish() else "es"
	TranslationServer.set_locale(language)
	Preferences.write("language", language)
	open()
