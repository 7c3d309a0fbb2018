/** Whole words in scripts that have spaces, and anywhere in those that have none. */
function lexicon(spaced: string, unspaced: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\d])(?:${spaced})(?!\\p{L})|${unspaced}`, "iu");
}

// These lists widen what is tried and narrow it. Safety does not rest on them: a control that none of them knows may send no POST.

export const ACTS = lexicon(
  "delete|remove|trash|erase|destroy|clear|reset|discard|log ?(?:out|off|in)|sign ?(?:out|off|in|up)|register|buy|purchase|order|checkout|pay|donate|cart|basket|add to|wishlist|(?:un|dis)?like[sd]?|heart|love|fav|favou?rite|bookmark|(?:up|down)?vote|rate|rating|(?:un)?follow|(?:un)?subscribe|share|tweet|send|submit|reply|publish|upload|save|edit|rotate|flip|crop|report|flag|block|accept|agree|allow|confirm|print|" +
    "löschen|entfernen|abmelden|anmelden|kaufen|warenkorb|bestellen|gefällt|teilen|senden|speichern|akzeptieren|zustimmen|folgen|" +
    "supprimer|effacer|déconne\\p{L}+|acheter|panier|commander|aime|partager|envoyer|publier|accepte[rz]?|" +
    "eliminar|borrar|sesión|salir|comprar|carrito|gusta|compartir|enviar|aceptar|excluir|apagar|sair|curtir|carrinho|aceitar|" +
    "elimina|cancella|esci|acquista|compra|carrello|piace|condividi|invia|accetta|verwijder\\p{L}*|uitloggen|kopen|usuń|wyloguj|kup|lubię|radera|ta bort|köp|poista|sil|çıkış|satın|beğen|hapus|keluar|beli|xóa|" +
    "удалить|выйти|выход|купить|корзин\\p{L}+|нравится|отправить|принять|видалити|διαγραφή|حذف|شراء|خروج|إعجاب|מחק|हटाएं",
  "削除|ログアウト|購入|カート|いいね|投稿|送信|同意|删除|刪除|退出|登出|购买|購買|购物车|点赞|发布|提交|삭제|로그아웃|구매|좋아요|ลบ|ซื้อ|[♥❤👍🗑🛒]",
);

export const NEXT = lexicon(
  "next|forward|right|older|weiter|nächste[sr]?|vor|suivante?|siguiente|próxim[ao]|seguinte|successiv[ao]|avanti|volgende|następn\\p{L}+|dalej|nästa|seuraava|sonraki|далее|впер[её]д|следующ\\p{L}+|التالي",
  "次へ|次の|下一|다음|ถัดไป|^\\s*[›»→>❯▶►⟩〉⇨➔➜]+\\s*$",
);

export const BACK = lexicon(
  "prev(?:ious)?|back|left|newer|zurück|vorherige[sr]?|retour|précédente?|anterior|volver|voltar|indietro|terug|vorige|wstecz|назад",
  "戻る|前へ|返回|上一|이전|뒤로|^\\s*[‹«←<❮◀◄⟨]",
);

export const MORE = lexicon(
  "more|loadmore|showmore|(?:show|view|see) all|expand|reveal|spoiler|mehr|weitere|alle anzeigen|plus|davantage|más|mais|altr[ieo]|più|meer|więcej|fler|mer|flere|lisää|více|další|több|daha|lebih|lainnya|thêm|ещ[её]|больше|більше|περισσότερα|المزيد|עוד",
  "もっと|さらに|続き|更多|더 ?보기|เพิ่มเติม|^\\s*\\+\\s*\\d+\\s*$",
);

export const VIEWS = lexicon(
  "view|show|open|zoom|enlarge|full ?(?:size|screen)|original|lightbox|slideshow|galler(?:y|ie|ia|ía)|album|[pf]h?otos?|pictures|images|bilder|ansehen|voir|ver|фото",
  "写真|画像|拡大|图片|查看|사진",
);

export const CLOSES = lexicon(
  "close|dismiss|exit|schließen|fermer|cerrar|fechar|chiudi|sluiten|zamknij|stäng|kapat|закрыть",
  "閉じる|关闭|關閉|닫기|^\\s*[×✕✖✗xX╳]\\s*$",
);

export const CONSENT =
  /cookie|consent|gdpr|privacy|tracking|datenschutz|einwilligung|confidentialité|privacidad|куки|クッキー|쿠키/i;

export const REFUSES = lexicon(
  "reject|refuse[rz]?|decline|deny|disagree|no,? thanks|(?:do not|don.t) (?:accept|agree|consent|allow)|without accepting|(?:necessary|essential|required)(?: cookies)? only|only (?:strictly )?(?:necessary|essential|required)|ablehnen|nur (?:notwendige|essenzielle|erforderliche)|sans accepter|rechazar|rejeitar|recusar|rifiuta|weigeren|afwijzen|odrzuć|avvisa|neka|afvis|hylkää|odmítnout|reddet|отклонить|отказаться",
  "拒否|拒绝|拒絕|거부",
);

/** What an element says of itself: its label, and the names that its author gave it. */
export function wordsOf(element: Element): { label: string; names: string } {
  const icon = element.querySelector("img, svg, i, use");
  const label = [
    element.textContent.slice(0, 200),
    element.getAttribute("aria-label"),
    element.getAttribute("title"),
    icon?.getAttribute("alt"),
  ]
    .filter(Boolean)
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
  const data = element
    .getAttributeNames()
    .flatMap((name) => (name.startsWith("data-") ? [name, element.getAttribute(name)!.slice(0, 24)] : []));
  const names = [
    element.id,
    element.getAttribute("class"),
    element.getAttribute("rel"),
    element.getAttribute("part"),
    icon?.getAttribute("class"),
    ...data,
  ]
    .filter(Boolean)
    .join(" ")
    // Utility classes such as inline-block, right-0 and hover:text-right say where a thing is, not what it does.
    .replace(
      /(?<=^|\s)(?:\S+:\S+|-?(?:right|left|order)-[\d[]\S*|(?:text|float|pull|align|clear)-(?:right|left|both)|(?:inline-|d-|wp-|btn-)?block\S*)(?=\s|$)/g,
      "",
    )
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[-_]+/g, " ");
  return { label, names };
}
