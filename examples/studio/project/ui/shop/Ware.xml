<button on-click="emit buy"><img src="icon:{name}"/><span>{price}</span></button>
